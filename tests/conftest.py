import shutil
from importlib.util import find_spec

import pytest
from filelock import FileLock

import semwarehouse as sw
from tests.corpora import COORDINATES, QUICK, make_corpus


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Python 3.14 has no gensim: a test that is named for it, or is refused for it, skips."""
    if "gensim" in item.name:
        pytest.importorskip("gensim")
    try:
        return (yield)
    except (sw.SemwarehouseError, AssertionError) as error:
        if "needs gensim" in str(error) and find_spec("gensim") is None:
            pytest.skip("needs gensim")
        raise


@pytest.fixture(scope="session", autouse=True)
def few_senses(request):
    """Senses are most of a small build's time. Long tests keep them all, as they compare builds
    with the command's, which no patch reaches."""
    with pytest.MonkeyPatch.context() as patch:
        if not any(item.get_closest_marker("long") for item in request.session.items):
            patch.setattr("semwarehouse_ingestion.analyses.senses.plan.RANKED_WORDS", 20)
        yield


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
