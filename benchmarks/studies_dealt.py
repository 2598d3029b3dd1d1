"""False alarms of `contrast` in a built folder, for a covariate dealt at random to whole clusters.

Each trial has its own word and its own deal. Name the columns whose values are the clusters.
"""

import argparse
from pathlib import Path

import duckdb
from studies_known import Asker, Figures, alarms, show

DEAL = """
    create or replace temp table dealt as
    select id, hash(columns($1)::varchar || '/' || $2) % 1000 as number, number < 400 as category
    from documents
"""


def on_dealt(ask: Asker, column: str) -> Figures:
    for turn, word in enumerate(ask.draw(ask.repeats)):
        ask.connection.execute(DEAL, [[column], turn])
        for kind in ("category", "number"):
            yield kind, alarms(ask.call("contrast", word, kind, more=", source := 'dealt'"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("columns", nargs="+")
    parser.add_argument("--repeats", type=int, default=150)
    given = parser.parse_args()
    with duckdb.connect(given.folder / "warehouse.duckdb", read_only=True) as connection:
        for column in given.columns:
            show(column, on_dealt(Asker(connection, given.repeats), column))


if __name__ == "__main__":
    main()
