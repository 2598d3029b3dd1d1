"""What a warehouse holds, for comparing one with another."""

import semwarehouse as sw

# These name source files and rows, which differ between two ways of giving the same corpus.
ABOUT_SOURCES = {"rejected_documents", "repeated_documents"}


def contents(folder):
    with sw.open(folder) as warehouse:
        views = warehouse.sql("select view_name from duckdb_views() where not internal").to_series()
        return {
            view: warehouse.sql(f"from {view} order by all")
            for view in views
            if view not in ABOUT_SOURCES
        }


def assert_same(first, second):
    ours, theirs = contents(first), contents(second)
    assert ours.keys() == theirs.keys()
    assert [view for view in ours if not ours[view].equals(theirs[view])] == []


def trained(folder):
    """Each trained model's name and the time when it was written."""
    files = (folder / "cache" / "trained").glob("*/checksums.json")
    return {file.parent.name: file.stat().st_mtime_ns for file in files}
