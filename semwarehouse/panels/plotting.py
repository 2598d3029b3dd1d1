"""What the methods of `wh.plot` share. Each feature's charts.py has a subclass named Plots."""

from collections.abc import Sized

import polars as pl

from semwarehouse.charts.figure import Chart, Figure
from semwarehouse.database import Database
from semwarehouse.options import Term
from semwarehouse_ingestion.checks import choice, whole_number
from semwarehouse_ingestion.errors import SemwarehouseError

ROWS, MAX_ROWS = 25, 200
NOTHING_TRACKED = "Add triples with `semwarehouse track`."


class Plotter:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _rows(self, query: str, model: str | None, **params: object) -> pl.DataFrame:
        return self._database.select(query, model=self._database.model(model), **params)

    def _terms(self, model: str | None, first: Term, second: Term, third: Term) -> list[str]:
        return list(
            self._rows("chart_terms", model, first=first, second=second, third=third).item()
        )


def row_limit(limit: int) -> int:
    return whole_number("limit", limit, 1, MAX_ROWS)


def require(rows: Sized, otherwise: str) -> None:
    if not len(rows):
        raise SemwarehouseError(f"There is nothing to draw. {otherwise}")


def drawn(figure: Figure, otherwise: str) -> Chart:
    require(figure.rows, otherwise)
    return figure.chart()


def having(rows: pl.DataFrame, column: str, value: str) -> pl.DataFrame:
    choice(f"The {column}", value, rows[column].unique(maintain_order=True).to_list())
    return rows.filter(pl.col(column) == value)


def group_text(group: object) -> str:
    """Groups are stored as text, whatever their column's type."""
    return str(group).lower() if isinstance(group, bool) else str(group)
