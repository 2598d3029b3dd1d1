"""False alarms and power of frequency_trends and collocate_changes, where the answer is known.

Give a Parquet corpus with `year` and `text`, and a column of authors.
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import duckdb
import polars as pl
from known_corpora import FIRST_YEAR, YEARS, KnownCorpus, Source, make_known
from known_tests import TESTS, tested

from semwarehouse_ingestion.analyses.collocates import plan as collocates
from semwarehouse_ingestion.analyses.counts import plan as counts
from semwarehouse_ingestion.analyses.frequencies import plan as frequencies

ANALYSES = [*dict.fromkeys([*TESTS, counts.ANALYSIS, frequencies.ANALYSIS, collocates.OVER_TIME])]

# Each case's design, its planted change, and the flags that it calls for.
CASES = {
    "null": ("independent", None, {}),
    "longer": ("independent", None, {}),
    "authors": ("authors", None, {"cluster": "author"}),
    "mixture": ("mixture", None, {"control": ["source"]}),
    "boilerplate": ("boilerplate", None, {}),
    "reprints": ("reprints", None, {}),
    "planted": ("independent", "steady", {}),
    "late": ("independent", "late", {}),
}
FALSE_ALARMS = {
    "words with a frequency verdict": """
        select count(*) filter (verdict <> 'steady'), count(*) from frequency_trends""",
    "words with a changed collocate": """
        select (select count(distinct word) from collocate_changes), count(distinct word)
        from staging.collocate_tests where p_value is not null""",
    "frequencies at p < 0.05": """
        select count(*) filter (p_value < 0.05), count(p_value) from frequency_trends""",
    "collocates at p < 0.05": """
        select count(*) filter (p_value < 0.05), count(p_value) from staging.collocate_tests""",
}
POWER = {
    "targets that gained a collocate": """
        select count(*) filter (target in (
            select word from collocate_changes where direction = 'gained'
        )), count(*) from triples""",
    "targets rising": """
        select count(*) filter (verdict = 'rising'), count(*)
        from triples left join frequency_trends on word = target""",
    "donors falling": """
        select count(*) filter (verdict = 'falling'), count(*)
        from triples left join frequency_trends on word = to_word""",
    "other words with a frequency verdict": """
        select count(*) filter (verdict <> 'steady'), count(*)
        from frequency_trends anti join triples on word in (target, to_word)""",
}


def with_longer_documents(corpus: pl.DataFrame) -> pl.DataFrame:
    """In the later half of the years, documents are joined in fours."""
    size = pl.when(pl.col("year") >= FIRST_YEAR + YEARS // 2).then(4).otherwise(1)
    joined = corpus.with_columns(part=pl.int_range(pl.len()).over("year") // size)
    return joined.group_by("year", "part").agg(pl.col("text").str.join(" ")).drop("part")


def measure(views: duckdb.DuckDBPyConnection, known: KnownCorpus) -> dict[str, str]:
    views.register("triples", known.coordinates)
    figures = POWER if known.candidates["planted"].any() else FALSE_ALARMS
    return {name: "{:,} of {:,}".format(*views.sql(q).fetchall()[0]) for name, q in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--authors", default="country", help="the column of authors")
    parser.add_argument("--since", type=int, default=0, help="the first year of the source to use")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--corpora", type=int, default=3, help="how many to make of each case")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    frame = pl.read_parquet(arguments.source).filter(pl.col("year") >= arguments.since)
    source = Source.of(frame["text"], frame[arguments.authors])
    print("| Corpus | Figure | Each corpus |\n|---|---|---|")
    for case in arguments.cases:
        (design, planted, flags), figures = CASES[case], defaultdict(list)
        for seed in range(arguments.corpora):
            known = make_known(design, planted, source, seed)
            corpus = with_longer_documents(known.corpus) if case == "longer" else known.corpus
            corpus = corpus.drop("accepted", strict=False)
            with (
                tempfile.TemporaryDirectory() as folder,
                tested(corpus, [], Path(folder), arguments.jobs, ANALYSES, **flags) as views,
            ):
                for name, value in measure(views, known).items():
                    figures[name].append(value)
        for name, values in figures.items():
            print(f"| {case} | {name} | {'; '.join(values)} |", flush=True)


if __name__ == "__main__":
    main()
