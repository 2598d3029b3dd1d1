"""False alarms and power of frequency_trends and collocate_changes, where the answer is known.

Give a Parquet corpus with `year` and `text`, and a column of authors.
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import polars as pl
from known_corpora import (
    FIRST_YEAR,
    PLANTED_TRIPLES,
    YEARS,
    Source,
    make_known,
)
from known_tests import tested

FREQUENCIES = ("frequency_tests", "word_counts")
COLLOCATES = (*FREQUENCIES, "collocate_tests", "drift_sizes")

# Each case's design, and its planted senses.
DESIGNS = {
    "null": ("independent", None),
    "longer": ("independent", None),
    "authors": ("authors", None),
    "crossed": ("crossed", None),
    "mixture": ("mixture", None),
    "boilerplate": ("boilerplate", None),
    "reprints": ("reprints", None),
    "planted": ("independent", "steady"),
    "late": ("independent", "late"),
}
# The share of a word's uses that is kept in each year, and the range of uses that it is left with.
STEP, RAMP = np.repeat([0.5, 1], YEARS // 2), np.linspace(0.5, 1, YEARS)
TWOFOLD = {
    "step_200": (STEP, 180, 220),
    "step_200_up": (STEP, 200, np.inf),
    "ramp_200_up": (RAMP, 200, np.inf),
}
FOUND = "verdict in ('new', 'rising', 'falling', 'gone')"
FALSE_ALARMS = {
    "words with a frequency verdict": f"""
        select count(*) filter ({FOUND}), count(*) from frequency_trends""",
    "frequencies at p < 0.05": """
        select count(*) filter (p_value < 0.05), count(p_value) from frequency_trends""",
    "intervals of growth that hold zero": """
        select count(*) filter (growth_low <= 0 and coalesce(growth_high, 0) >= 0), count(*)
        from frequency_trends""",
    "words with a changed collocate": """
        select (select count(distinct word) from collocate_changes), count(distinct word)
        from staging.collocate_tests where p_value is not null""",
    "collocates at p < 0.05": """
        select count(*) filter (p_value < 0.05), count(p_value) from staging.collocate_tests""",
}
POWER = {
    "targets rising": """
        select count(*) filter (verdict = 'rising'), count(*)
        from triples left join frequency_trends on word = target""",
    "targets called steady": """
        select count(*) filter (verdict = 'steady'), count(*)
        from triples left join frequency_trends on word = target""",
    "donors falling": """
        select count(*) filter (verdict = 'falling'), count(*)
        from triples inner join frequency_trends on word = to_word""",
    "other words with a frequency verdict": f"""
        select count(*) filter ({FOUND}), count(*) from frequency_trends
        anti join triples on word = target or word = to_word""",
    "targets that gained a collocate": """
        select count(*) filter (target in (
            select word from collocate_changes where direction = 'gained'
        )), count(distinct target) filter (exists (from staging.collocate_tests)) from triples""",
}


def with_longer_documents(corpus: pl.DataFrame) -> pl.DataFrame:
    """In the later half of the years, documents are joined in fours."""
    size = pl.when(pl.col("year") >= FIRST_YEAR + YEARS // 2).then(4).otherwise(1)
    joined = corpus.with_columns(part=pl.int_range(pl.len()).over("year") // size)
    return joined.group_by("year", "part").agg(pl.col("text").str.join(" ")).drop("part")


def make_twofold(case: str, source: Source, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Documents are dealt evenly to the years, and forty words lose some of their early uses."""
    (kept, fewest, most), rng = TWOFOLD[case], np.random.default_rng([seed, *case.encode()])
    step, uses = (
        rng.integers(YEARS, size=len(source.lengths)),
        np.bincount(source.ids) * kept.mean(),
    )
    eligible = np.flatnonzero((fewest <= uses) & (uses <= most))
    # The commonest words are a visible part of all tokens, so thinning them would move the rest.
    targets = rng.choice(eligible[eligible >= 100], PLANTED_TRIPLES, replace=False)
    document = np.arange(len(step)).repeat(source.lengths)
    is_kept = ~np.isin(source.ids, targets) | (rng.random(len(document)) < kept[step[document]])
    tokens = pl.DataFrame({"id": document, "text": source.vocabulary.gather(source.ids)})
    texts = (
        tokens.filter(is_kept).group_by("id", maintain_order=True).agg(pl.col("text").str.join(" "))
    )
    corpus = texts.with_columns(year=FIRST_YEAR + step[texts["id"]])
    words = pl.DataFrame({"target": source.vocabulary.gather(targets)})
    return corpus, words.with_columns(to_word=pl.lit(None, pl.String))


def measure(case: str, source: Source, seed: int, has_collocates: bool) -> dict[str, str]:
    if case in TWOFOLD:
        (corpus, triples), figures = make_twofold(case, source, seed), POWER
    else:
        known = make_known(*DESIGNS[case], source, seed)
        corpus = with_longer_documents(known.corpus) if case == "longer" else known.corpus
        triples, figures = known.coordinates, POWER if DESIGNS[case][1] else FALSE_ALARMS
    tables = COLLOCATES if has_collocates and case not in TWOFOLD else FREQUENCIES
    with (
        tempfile.TemporaryDirectory() as folder,
        tested(
            corpus.drop("accepted", strict=False), [], Path(folder), tables, slice="1y"
        ) as views,
    ):
        views.register("triples", triples)
        counts = {name: views.sql(query).fetchall()[0] for name, query in figures.items()}
    return {name: f"{found:,} of {total:,}" for name, (found, total) in counts.items() if total}


def main() -> None:
    cases = [*DESIGNS, *TWOFOLD]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--authors", default="country", help="the column of authors")
    parser.add_argument("--debates", help="a second column, which `crossed` needs")
    parser.add_argument("--since", type=int, default=0, help="the first year of the source to use")
    parser.add_argument("--cases", nargs="+", choices=cases, default=cases)
    parser.add_argument("--corpora", type=int, default=3, help="how many to make of each case")
    parser.add_argument("--no-collocates", action="store_true", help="which saves the training")
    arguments = parser.parse_args()
    frame = pl.read_parquet(arguments.source).filter(pl.col("year") >= arguments.since)
    # In the source's order, consecutive documents would be alike in every year.
    frame = frame.sample(fraction=1, shuffle=True, seed=0)
    debates = frame[arguments.debates] if arguments.debates else None
    source = Source.of(frame["text"], frame[arguments.authors], debates)
    print("| Corpus | Figure | Each corpus |\n|---|---|---|")
    for case in arguments.cases:
        figures = defaultdict(list)
        for seed in range(arguments.corpora):
            for name, value in measure(case, source, seed, not arguments.no_collocates).items():
                figures[name].append(value)
        for name, values in figures.items():
            print(f"| {case} | {name} | {'; '.join(values)} |", flush=True)


if __name__ == "__main__":
    main()
