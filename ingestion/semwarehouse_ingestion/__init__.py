"""The write side of semwarehouse: from a corpus to Parquet. Nothing here is public."""
