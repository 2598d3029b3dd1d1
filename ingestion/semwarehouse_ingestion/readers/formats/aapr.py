"""The Arxiv Academic Paper Dataset: JSON objects keyed by arXiv id, with LaTeX in tex_data."""

import polars as pl

from semwarehouse_ingestion.readers.cells import AUTHOR_COMMA, ITEM_MARK, LATEX_LINES, trimmed
from semwarehouse_ingestion.readers.columns import column_key
from semwarehouse_ingestion.readers.table import Table

_NOT_ACCEPTED = ("corr", "no", "")


def aapr_table(table: Table, text_columns: tuple[str, ...]) -> Table:
    """Any other table is left as it is."""
    found = table.columns
    if LATEX_LINES not in found:
        return table
    changes = []
    # Where other columns are the text, gigabytes of LaTeX must not become a field.
    if text_columns and LATEX_LINES not in column_key(",".join(text_columns)):
        changes.append(pl.lit(None, pl.String).alias(LATEX_LINES))
    elif "abstract" in found:
        # The abstract may lack its stop words, so it stands in only for missing LaTeX.
        abstract = pl.col("abstract").str.replace_all("%", "\\%", literal=True)
        changes.append(pl.coalesce(trimmed(pl.col(LATEX_LINES)), abstract).alias(LATEX_LINES))
    if "authors" in found:
        authors = pl.col("authors")
        listed = authors.str.replace_all(AUTHOR_COMMA, ITEM_MARK).str.strip_chars(ITEM_MARK)
        changes.append(pl.when(authors.str.contains(ITEM_MARK)).then(authors).otherwise(listed))
    if "venue" in found and "accepted" not in found:
        venue = pl.col("venue").fill_null("").str.strip_chars().str.to_lowercase()
        changes.append((~venue.is_in(_NOT_ACCEPTED)).cast(pl.String).alias("accepted"))
    return table.changed(lambda frame: frame.with_columns(changes))
