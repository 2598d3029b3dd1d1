"""A warehouse published from small vectors that the tests can also compute on."""

import duckdb
import pytest

from semwarehouse.building.publishing import write_warehouse
from tests.sql.tiny import staging_tables


@pytest.fixture(scope="session")
def sql(tmp_path_factory):
    """Runs a query on that warehouse, and returns its rows as dictionaries."""
    with duckdb.connect() as connection:
        file = tmp_path_factory.mktemp("tiny") / "tiny.duckdb"
        write_warehouse(connection, file, staging_tables())
        yield lambda query, *params: connection.sql(query, params=params).pl().to_dicts()
