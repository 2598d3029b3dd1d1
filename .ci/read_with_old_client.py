"""Reads every view and runs every macro of a warehouse with whichever DuckDB is installed."""

import sys

import duckdb

CALLS = [
    "from positions('Bank', 'river', 'money')",
    "from trend(['bank', 'shore'], 'river', 'money')",
    "from nearest('bank', k := 3)",
    "from nearest(['bank', 'shore'], k := 3)",
    "from trend('bank', 'river', 'money', since := 2002, until := 2004)",
    "from projections(['bank', 'shore'], 'river', 'money|loan')",
    "from projection_trend('bank', 'river', 'money', since := 2002)",
    "from weat('shore|pebble', 'loan|bank', 'river', 'money')",
    "from angles('river', 'money', 'stone|pebble', 'loan')",
    "with lexicon as (select 'money' word, 1 score) from context_scores('bank', 'lexicon')",
    "from contrast('bank', 'venue', controls := ['tokens'])",
    "from before_after('bank', 2003)",
    "from document_positions('bank', 'river', 'money')",
    "from successors('river', 2005, 2001)",
    "from adopters('bank', 1, 'venue')",
    "select cosine_ratio([1, 1], [1, 0], [0, 1]), log_cosine_ratio([1, 1], [1, 0], [0, 1])",
    "select shift_slope(position, time) from coordinate_positions",
]

connection = duckdb.connect(sys.argv[1], read_only=True)
views = connection.sql("select view_name from duckdb_views() where not internal").fetchall()
for (view,) in views:
    connection.sql(f"from {view}").fetchall()
for call in CALLS:
    if not connection.sql(call).fetchall():
        sys.exit(f"No rows: {call}")
print(
    f"DuckDB {duckdb.__version__} read {len(views)} views and ran every macro of the wheel's build."
)
