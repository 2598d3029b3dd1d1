"""benchmarks/superset_check.py imports the bundle into Superset. These need no Superset."""

import json
import shutil
import zipfile
from contextlib import closing

import duckdb
import pytest
import sqlalchemy
import yaml

from semwarehouse.bi.bundle import write_bundle
from semwarehouse.bi.charts import CHARTS
from semwarehouse.database import Database
from tests.command import refusal, run


def bundle_of(folder, out):
    with closing(Database(folder)) as database:
        write_bundle(database, out)
    return out


def parts(bundle, kind):
    with zipfile.ZipFile(bundle) as files:
        names = [name for name in files.namelist() if name.split("/")[1] == kind]
        return [yaml.safe_load(files.read(name)) for name in names]


def defaults(bundle):
    (dashboard,) = parts(bundle, "dashboards")
    filters = dashboard["metadata"]["native_filter_configuration"]
    return {each["name"]: each["defaultDataMask"]["filterState"]["value"] for each in filters}


def test_every_chart_is_placed_and_its_query_has_rows(built, warehouse, tmp_path):
    bundle = tmp_path / "new" / "dashboard.zip"
    run("superset", built, "--out", bundle)
    datasets = {dataset["uuid"]: dataset["sql"] for dataset in parts(bundle, "datasets")}
    charts, (dashboard,) = parts(bundle, "charts"), parts(bundle, "dashboards")
    placed = [p["meta"]["uuid"] for n, p in dashboard["position"].items() if n.startswith("CHART")]
    assert placed == [chart["uuid"] for chart in charts]
    assert len(charts) == len(CHARTS)
    assert defaults(bundle) == {"Word": ["bank"], "Model": ["main"]}
    for chart in charts:
        (query,) = json.loads(chart["query_context"])["queries"]
        columns = query["columns"] + [m["sqlExpression"] for m in query.get("metrics", [])]
        assert len(
            warehouse.sql(
                f"select {', '.join(columns)} from ({datasets[chart['dataset_uuid']]}) "
                "where model = 'main' and word = 'bank' group by all"
            )
        )


def test_charts_with_no_data_are_left_out(folder, tmp_path):
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        for view in ("coordinate_positions", "coordinate_trends", "acceptance_comparison"):
            connection.execute(f"create table staging.no_{view} as from {view} limit 0")
            connection.execute(f"create or replace view {view} as from staging.no_{view}")
    bundle = bundle_of(folder, tmp_path / "a.zip")
    names = {dataset["table_name"].partition("_")[2] for dataset in parts(bundle, "datasets")}
    assert names == {"words", "frequencies", "neighbors", "drift"}
    assert len(parts(bundle, "charts")) == 4
    assert defaults(bundle)["Word"] == ["bank"]


@pytest.mark.parametrize("name", ["my words", "it's #1 & 語😀: a@b", "100%20;a=b", "a\nb"])
def test_any_folder_name_gives_a_locked_connection(built, tmp_path, name):
    (tmp_path / name).mkdir()
    shutil.copy(built / "warehouse.duckdb", tmp_path / name)
    (tmp_path / "other.csv").write_text("a\n1\n")
    (database,) = parts(bundle_of(tmp_path / name, tmp_path / "a.zip"), "databases")
    engine = sqlalchemy.create_engine(database["sqlalchemy_uri"])
    with engine.connect() as connection:
        assert connection.exec_driver_sql("select model from models").scalar() == "main"
        with pytest.raises(sqlalchemy.exc.DBAPIError, match="disabled by configuration"):
            connection.exec_driver_sql(f"from read_csv('{tmp_path}/other.csv')").fetchall()
    engine.dispose()


def test_a_bundle_is_the_same_each_time_and_shares_nothing_with_another(built, folder, tmp_path):
    first, again = (bundle_of(built, tmp_path / name) for name in ("a.zip", "b.zip"))
    assert first.read_bytes() == again.read_bytes()
    other = bundle_of(folder, tmp_path / "c.zip")
    for kind in ("databases", "datasets", "charts", "dashboards"):
        uuids = [part["uuid"] for bundle in (first, other) for part in parts(bundle, kind)]
        assert len(set(uuids)) == len(uuids)


def test_a_path_that_duckdb_misreads_is_refused(folder, tmp_path):
    moved = folder.rename(tmp_path / "what?")
    assert "Rename the folder" in refusal("superset", moved, "--out", tmp_path / "a.zip")


def test_only_a_zip_is_written(folder):
    assert "must end in .zip" in refusal("superset", folder, "--out", folder / "warehouse.duckdb")
