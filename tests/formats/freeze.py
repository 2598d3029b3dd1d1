"""Makes the frozen fixture of a format version, with the release that wrote that format.

In a checkout of that release, from an empty folder whose path the manifest may show:

    PYTHONPATH=CHECKOUT python freeze.py version-1.tar.xz
"""

import sys
import tarfile
from pathlib import Path

import duckdb

import semwarehouse as sw
from tests.corpora import COORDINATES, make_corpus

COMMON = {"dimensions": 8, "sample": 1, "split": "venue", "jobs": 1, "quiet": True}
MODELS = {
    "main": {"epochs": 30, "seeds": (0, 7), "phrases": ["river shore"]},
    "joint": {"trainer": "bernoulli", "epochs": 2, "min_count": 3},
}


def build():
    make_corpus(years=(2001, 2003, 2005), documents=50).write_csv("first.csv")
    make_corpus(years=(2006,), documents=50).write_csv("gone.csv")
    for model, options in MODELS.items():
        sw.build("first.csv", "folder", model=model, **COMMON, **options).close()
    with sw.open("folder") as warehouse:
        warehouse.add("gone.csv", jobs=1, quiet=True)
        warehouse.track(coordinates=[*COORDINATES, ("river shore", "stone", "loan")], quiet=True)
        # Format 1 had no senses and no imported vectors.
        if hasattr(warehouse, "senses"):
            warehouse.senses("bank", name={1: "my name"}, jobs=1, quiet=True)
            files = [Path(f"{year}.vec") for year in (2001, 2005)]
            for file in files:
                warehouse.keyed_vectors(file.stem).save_word2vec_format(str(file))
            sw.import_vectors(files, "folder", model="imported", jobs=1, quiet=True).close()
            for file in files:
                file.unlink()
    Path("gone.csv").unlink()
    with duckdb.connect("folder/warehouse.duckdb") as connection:
        connection.execute("create table my_notes as select 'bank' as word, 'check' as note")


def save_views():
    Path("views").mkdir()
    with sw.open("folder") as warehouse:
        for view in warehouse.sql("select view_name from duckdb_views() where not internal"):
            for name in view:
                warehouse.sql(f"from {name} order by all").write_parquet(f"views/{name}.parquet")


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    build()
    save_views()
    with tarfile.open(sys.argv[1], "w:xz") as archive:
        for name in ("first.csv", "folder", "views"):
            archive.add(name, filter=anonymous)
