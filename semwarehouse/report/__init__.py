"""The report: the explorer's pages in one file, made to be passed on."""
