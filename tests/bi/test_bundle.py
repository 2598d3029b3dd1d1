"""benchmarks/superset_check.py imports the bundle into Superset. These need no Superset."""

import json
import shutil
import sys
import zipfile
from contextlib import closing

import duckdb
import pytest
import sqlalchemy
import yaml

import semwarehouse as sw
from semwarehouse import catalog
from semwarehouse.bi.bundle import write_bundle
from semwarehouse.bi.charts import CHARTS, MAIN
from semwarehouse.database import Database
from tests.command import run
from tests.pipeline.test_import_vectors import YEARS, as_histwords, vectors_of

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")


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


def drawn(bundle, folder, word="bank"):
    """Each chart's rows for the word, by its title, from the bare file as Superset reads it."""
    datasets = {dataset["uuid"]: dataset["sql"] for dataset in parts(bundle, "datasets")}
    rows = {}
    with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as connection:
        for chart in parts(bundle, "charts"):
            (query,) = json.loads(chart["query_context"])["queries"]
            metrics = [f"{m['sqlExpression']} as {m['label']}" for m in query.get("metrics", [])]
            rows[chart["slice_name"]] = connection.sql(
                f"select {', '.join(query['columns'] + metrics)} "
                f"from ({datasets[chart['dataset_uuid']]}) "
                "where model = 'main' and word = ? group by all order by 1",
                params=[word],
            ).pl()
    return rows


@pytest.fixture(scope="module")
def bundle(built, tmp_path_factory):
    out = tmp_path_factory.mktemp("bundle") / "new" / "dashboard.zip"
    run("superset", built, "--out", out)
    return out


def test_every_chart_is_placed_and_its_query_has_rows(bundle, built):
    charts, (dashboard,) = parts(bundle, "charts"), parts(bundle, "dashboards")
    placed = [p["meta"]["uuid"] for n, p in dashboard["position"].items() if n.startswith("CHART")]
    assert placed == [chart["uuid"] for chart in charts]
    assert len(charts) == len(CHARTS)
    assert defaults(bundle) == {"Word": ["bank"], "Model": ["main"]}
    assert all(map(len, drawn(bundle, built).values()))


def test_the_first_picture_is_what_the_verdict_tested(bundle, built, warehouse):
    (title, rows), *others = drawn(bundle, built).items()
    assert title == MAIN.title
    lines = rows.pivot("line", index="period", values="tested_position")
    stored = warehouse.sql("from coordinate_positions where target = 'bank' order by time")
    assert lines["period"].to_list() == stored["slice"].to_list()
    name = "bank, river to money: toward money"
    for line, column in (("", ""), ("__yhat_lower", "_low"), ("__yhat_upper", "_high")):
        assert lines[name + line].to_list() == pytest.approx(stored[f"tested_position{column}"])
    assert lines[name][0] > lines[name][-1]
    assert (set(lines["river (+0.5)"]), set(lines["money (−0.5)"])) == ({0.5}, {-0.5})
    assert all("not tested" in title for title, rows in others if "position" in rows.columns)
    (dashboard,) = parts(bundle, "dashboards")
    colors = dashboard["metadata"]["label_colors"]
    assert colors[name] == colors[f"{name}__yhat_upper"] != colors["river (+0.5)"]


def test_labels_sort_as_their_slices_do():
    with duckdb.connect() as connection:
        connection.execute(
            "create table slices as from (values ('old', '990', 990), ('old', '1000', 1000), "
            "('new', '2001', 2001), ('new', '2002', 2002)) as rows (model, slice, time)"
        )
        periods = connection.sql(catalog.query("bi_periods")).order("period").pl()["period"]
    assert periods.to_list() == ["(0001) 990", "(0002) 1000", "2001", "2002"]


@pytest.mark.rebuilds
def test_imported_vectors_get_the_charts_that_need_no_text(tmp_path):
    files = [as_histwords(tmp_path, year, vectors_of(year)) for year in YEARS]
    with sw.import_vectors(files, tmp_path / "out", jobs=1, quiet=True) as imported:
        imported.track("bank", "river", "money", quiet=True)
    rows = drawn(bundle_of(tmp_path / "out", tmp_path / "a.zip"), tmp_path / "out")
    assert all(map(len, rows.values()))
    assert not {MAIN.title, "Frequency over time"} & rows.keys()
    assert {"Words that changed most", "Neighbours by period"} < rows.keys()
    assert rows["Tracked shifts"].drop("triple").rows() == [("not tested",)]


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


@posix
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


def test_a_bundle_is_the_same_each_time_and_shares_nothing_with_another(
    bundle, built, folder, tmp_path
):
    first, again = bundle, bundle_of(built, tmp_path / "b.zip")
    assert first.read_bytes() == again.read_bytes()
    other = bundle_of(folder, tmp_path / "c.zip")
    for kind in ("databases", "datasets", "charts", "dashboards"):
        uuids = [part["uuid"] for each in (first, other) for part in parts(each, kind)]
        assert len(set(uuids)) == len(uuids)


@posix
def test_a_path_that_duckdb_misreads_is_refused(folder, tmp_path):
    moved = folder.rename(tmp_path / "what?")
    with pytest.raises(sw.SemwarehouseError, match="Rename the folder"):
        bundle_of(moved, tmp_path / "a.zip")


def test_only_a_zip_is_written(built):
    with pytest.raises(sw.SemwarehouseError, match=r"must end in \.zip"):
        bundle_of(built, built / "warehouse.duckdb")
