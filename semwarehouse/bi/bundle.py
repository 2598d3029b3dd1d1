"""A dashboard as Superset imports it: a zip of YAML files that refer to each other by UUID."""

import json
import uuid
import zipfile
from pathlib import Path
from typing import Any

import polars as pl
import yaml

from semwarehouse import catalog
from semwarehouse.bi import dashboard
from semwarehouse.bi.charts import CHARTS, HEADINGS, MAIN, Chart
from semwarehouse.bi.drawings import Lines
from semwarehouse.database import Database
from semwarehouse.output import writing
from semwarehouse_ingestion.errors import SemwarehouseError

# Read-only by itself still lets SQL read and write every other file that the server can.
LOCKED = "access_mode=read_only&enable_external_access=false&lock_configuration=true"
VERSION = {"version": "1.0.0"}
FILTER_DATASET = "words"


def write_bundle(database: Database, out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise SemwarehouseError(f"Superset imports a zip file, so {out} must end in .zip.")
    with writing(out, database) as partial, zipfile.ZipFile(partial, "w") as bundle:
        for name, content in _Bundle(database).files().items():
            # Superset drops the first folder of every name.
            entry = zipfile.ZipInfo(f"dashboard/{name}.yaml")
            entry.external_attr = 0o644 << 16
            bundle.writestr(entry, yaml.safe_dump(content | VERSION, sort_keys=False))


class _Bundle:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._name = database.file.parent.name[:200]

    def files(self) -> dict[str, dict[str, Any]]:
        datasets = dict.fromkeys([FILTER_DATASET, *(chart.dataset for chart in CHARTS)])
        filled = {name: self._filled_columns(name) for name in datasets}
        charts = [chart for chart in CHARTS if chart.drawing.value in filled[chart.dataset]]
        used = {FILTER_DATASET, *(chart.dataset for chart in charts)}
        return {
            "metadata": {"type": "Dashboard"},
            "databases/warehouse": self._connection(),
            **{f"datasets/{name}": self._dataset(name) for name in datasets if name in used},
            **{
                f"charts/{number}": self._chart(chart, filled[chart.dataset])
                for number, chart in enumerate(charts, 1)
            },
            "dashboards/warehouse": self._dashboard(charts),
        }

    def _filled_columns(self, dataset: str) -> set[str]:
        counts = self._database.sql(f"select count(columns(*)) from ({_sql(dataset)})")
        return {column.name for column in counts if column.item()}

    def _uuid(self, *names: str) -> str:
        """The same for each bundle of one warehouse, so that importing again adds no copies."""
        return str(uuid.uuid5(uuid.NAMESPACE_URL, "#".join([self._database.file.as_uri(), *names])))

    def _connection(self) -> dict[str, Any]:
        path = self._database.file.as_posix()
        # DuckDB takes what follows it for options, and then cannot open the file while locked.
        if "?" in path:
            raise SemwarehouseError(
                f'Superset cannot open {path}: DuckDB misreads a path with a "?". Rename the '
                "folder, or copy warehouse.duckdb to another one."
            )
        return {
            # Superset wants a name that is unique, and a folder's need not be.
            "database_name": f"{self._name} (semwarehouse {self._uuid()[:6]})",
            "sqlalchemy_uri": f"duckdb:///{path}?{LOCKED}",
            "expose_in_sqllab": True,
            "allow_ctas": False,
            "allow_cvas": False,
            "allow_dml": False,
            "allow_csv_upload": False,
            "extra": {},
            "uuid": self._uuid(),
        }

    def _dataset(self, name: str) -> dict[str, Any]:
        schema = self._database.sql(f"from ({_sql(name)}) limit 0").schema
        return {
            "table_name": f"semwarehouse_{name}",
            "sql": _sql(name),
            "columns": [
                {
                    "column_name": column,
                    "verbose_name": HEADINGS.get(column),
                    "type": _type(kind),
                    "groupby": True,
                    "filterable": True,
                }
                for column, kind in schema.items()
            ],
            "metrics": [],
            "uuid": self._uuid("dataset", name),
            "database_uuid": self._uuid(),
        }

    def _chart(self, chart: Chart, filled: set[str]) -> dict[str, Any]:
        controls, query = chart.drawing.settings(filled)
        return {
            "slice_name": chart.title,
            "description": chart.description,
            "viz_type": chart.drawing.kind,
            "params": {"viz_type": chart.drawing.kind, **controls},
            # The import fills in the dataset.
            "query_context": json.dumps({"datasource": {}, "queries": [query]}),
            "uuid": self._uuid("chart", chart.title),
            "dataset_uuid": self._uuid("dataset", chart.dataset),
        }

    def _dashboard(self, charts: list[Chart]) -> dict[str, Any]:
        model = self._database.primary_model
        word = self._database.select("bi_first_word", model=model).item()
        words = self._uuid("dataset", FILTER_DATASET)
        return {
            "dashboard_title": f"Semantic change: {self._name}",
            "published": True,
            "position": dashboard.layout(charts, [self._uuid("chart", c.title) for c in charts]),
            "metadata": {
                "native_filter_configuration": dashboard.filters(charts, words, model, word),
                "label_colors": self._colors() if MAIN in charts else {},
                # A click on one chart would empty the others, whose words are chosen by the filter.
                "cross_filters_enabled": False,
            },
            "uuid": self._uuid("dashboard"),
        }

    def _colors(self) -> dict[str, str]:
        """Superset would give a triple's dots, line and band a colour each."""
        lines = self._database.sql(
            f"select line, min(place) from ({_sql(MAIN.dataset)}) group by line order by line"
        )
        return {line: dashboard.color(line, place) for line, place in lines.iter_rows()}


def _sql(dataset: str) -> str:
    query = catalog.query(f"bi_{dataset}").strip().removesuffix(";")
    if any(chart.dataset == dataset and isinstance(chart.drawing, Lines) for chart in CHARTS):
        return (
            f"select * from (\n{query}\n) as points\n"
            f"inner join (\n{_sql('periods')}\n) as periods using (model, slice)"
        )
    return query


def _type(kind: pl.DataType) -> str:
    if kind == pl.Boolean:
        return "BOOLEAN"
    return "BIGINT" if kind.is_integer() else "DOUBLE" if kind.is_numeric() else "VARCHAR"
