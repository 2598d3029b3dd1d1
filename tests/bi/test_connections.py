"""The connections that docs/guides/bi.md gives, taken from the page itself."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import sqlalchemy

PAGE = (Path(__file__).parents[2] / "docs" / "guides" / "bi.md").read_text(encoding="utf-8")
PLACEHOLDER = "/data/ai/warehouse.duckdb"


@pytest.fixture
def connection(folder):
    (uri,) = re.findall(r"^duckdb://.*", PAGE, re.MULTILINE)
    engine = sqlalchemy.create_engine(uri.replace(PLACEHOLDER, str(folder / "warehouse.duckdb")))
    with engine.connect() as connected:
        yield connected
    engine.dispose()


@pytest.fixture
def other_file(tmp_path):
    (tmp_path / "other.csv").write_text("word\nprivate\n")
    return tmp_path / "other.csv"


# SQLAlchemy has no type for a vector.
@pytest.mark.filterwarnings("ignore:Did not recognize type")
def test_sqlalchemy_reads_every_view(connection, warehouse):
    inspector = sqlalchemy.inspect(connection)
    views = inspector.get_view_names("main")
    assert {"coordinate_positions", "drift_rankings", "vectors"} <= set(views)
    for view in views:
        expected = warehouse.sql(f"from {view}")
        rows = connection.exec_driver_sql(f"select * from {view}")
        assert (list(rows.keys()), len(rows.fetchall())) == (expected.columns, len(expected))
        assert [each["name"] for each in inspector.get_columns(view, "main")] == expected.columns


def test_the_pages_check_shows_the_lock(connection):
    (check,) = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
    assert tuple(connection.exec_driver_sql(check).one()) == ("read_only", False, True)


def test_macros_work_when_locked(connection):
    trend = connection.exec_driver_sql("select toward from trend('bank', 'river', 'money')")
    assert trend.scalar() == "money"


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("from read_csv('{file}')", "disabled by configuration"),
        ("copy (select 1) to '{file}'", "disabled by configuration"),
        ("set enable_external_access = true", "locked"),
        ("drop view models", "read-only"),
    ],
)
def test_the_uri_is_locked(connection, other_file, statement, reason):
    with pytest.raises(sqlalchemy.exc.DBAPIError, match=reason):
        connection.exec_driver_sql(statement.format(file=other_file)).fetchall()
    assert other_file.read_text() == "word\nprivate\n"


def test_metabases_init_sql_can_run_on_every_connection(folder, other_file):
    (init,) = re.findall(r"\| Init SQL \| `(.*)` \|", PAGE)
    file = folder / "warehouse.duckdb"
    # What its driver sets as it connects.
    settings = {"temp_directory": f"{file}.tmp"}
    with duckdb.connect(file, read_only=True, config=settings) as first, first.cursor() as second:
        for connection in (first, second, second):
            connection.execute(init)
            assert connection.sql("select model from models").fetchall() == [("main",)]
            with pytest.raises(duckdb.Error, match="disabled by configuration"):
                connection.read_csv(other_file)
            with pytest.raises(duckdb.Error, match="while database is running"):
                connection.execute("set enable_external_access = true")


def test_the_shell_command_is_locked(built, other_file):
    (line,) = re.findall(r"^duckdb -.*", PAGE, re.MULTILINE)
    flags = shlex.split(line.replace(PLACEHOLDER, shlex.quote(str(built / "warehouse.duckdb"))))[1:]

    def shell(sql):
        command = [Path(sys.executable).with_name("duckdb"), *flags, "-c", sql]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert "money" in shell("select toward from trend('bank', 'river', 'money')").stdout
    refused = shell(f"from read_csv('{other_file}')")
    assert "disabled by configuration" in refused.stderr + refused.stdout
    assert "private" not in refused.stdout
    assert shell("set enable_external_access = true").returncode != 0
