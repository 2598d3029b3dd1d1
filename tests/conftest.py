import shutil

import pytest
from filelock import FileLock

import semwarehouse as sw
from tests.corpora import COORDINATES, QUICK, make_corpus


@pytest.fixture(scope="session")
def corpus():
    return make_corpus()


@pytest.fixture(scope="session")
def built(corpus, tmp_path_factory, worker_id):
    """The folder of a finished build, beside its corpus.parquet. Shared: do not change it."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent
    with FileLock(shared / "built.lock"):
        if not (shared / "built" / "warehouse.duckdb").exists():
            corpus.write_parquet(shared / "corpus.parquet")
            options = {"coordinates": COORDINATES, **QUICK}
            sw.build(shared / "corpus.parquet", shared / "built", **options).close()
    return shared / "built"


@pytest.fixture(scope="session")
def warehouse(built):
    with sw.open(built) as opened:
        yield opened


@pytest.fixture
def folder(built, tmp_path):
    """A copy of `built` that a test may change."""
    return shutil.copytree(built, tmp_path / "copy")
