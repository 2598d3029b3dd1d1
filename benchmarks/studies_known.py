"""False alarms, coverage and power of the studies' macros, on corpora whose answer is known.

They are made from the UN General Debate speeches (year, country, text), with dates dealt at random.
Where nothing changes, a slice's true figure is that of the other slices, and a random list's is 0.
"""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from known_corpora import FIRST_YEAR, KnownCorpus, Source, make_known
from known_tests import tested

TABLES = ("uses", "context_means", "word_counts", "foldings", "documents", "sizes", "word_forms")
HIDDEN = ["author", "source"]
LEVEL = 0.05
EVENT = 2006
OUTLET_SHARES = (0.4, 0.25, 0.15, 0.12, 0.08)
LEAD_YEARS = 3
Figures = Iterator[tuple[str, list]]


class Asker:
    def __init__(self, connection: duckdb.DuckDBPyConnection, repeats: int) -> None:
        self.connection, self.repeats, self.rng = connection, repeats, np.random.default_rng(0)
        self.words = self.sql("select word from staging.sampled_words order by number")["word"]

    def sql(self, query: str, *values: object) -> pl.DataFrame:
        result = self.connection.execute(query, values)
        names = [name for name, *_ in result.description]
        return pl.DataFrame(result.fetchall(), names, orient="row", infer_schema_length=None)

    def call(self, macro: str, *values: object, more: str = "") -> pl.DataFrame:
        return self.sql(f"from {macro}({', '.join('?' * len(values))}{more})", *values)

    def draw(self, count: int, last: int = 3000) -> list[str]:
        return self.rng.choice(self.words[50:last].to_numpy(), count, replace=False).tolist()

    def ends(self, count: int = 2) -> list[list[str]]:
        """Each is one word, or four."""
        size = self.rng.choice([1, 4])
        return np.reshape(self.draw(count * size, 1000), (count, size)).tolist()


def covers(rows: pl.DataFrame, column: str, truth: float | pl.Expr = 0) -> list[bool]:
    low, high = pl.col(f"{column}_low"), pl.col(f"{column}_high")
    return rows.select((low <= truth) & (truth <= high)).to_series().drop_nulls().to_list()


def covers_others(rows: pl.DataFrame, column: str) -> list[bool]:
    """The others' mean has an error of its own, by which the interval is widened."""
    rows = rows.drop_nulls([f"{column}_low", f"{column}_high"])
    value, low, high = (rows[column + end].to_numpy() for end in ("", "_low", "_high"))
    weights = (1 - np.eye(len(rows))) / np.maximum((high - low) / 2, 1e-9) ** 2
    if len(rows) < 3:
        return []
    others, slack = weights @ value / weights.sum(axis=1), 1 / weights.sum(axis=1)
    reach = np.where(others > value, high - value, value - low)
    return ((others - value) ** 2 <= reach**2 + slack).tolist()


def alarms(rows: pl.DataFrame) -> list[bool]:
    return (rows["p_value"].drop_nulls() < LEVEL).to_list()


def on_null(ask: Asker, column: str) -> Figures:
    """`column` was dealt at random, as the dates were."""
    for _ in range(ask.repeats // 20):
        rows = ask.call("projections", ask.draw(40, len(ask.words)), *ask.ends()).drop_nulls("word")
        for own in rows.partition_by("word"):
            yield "projections, a word: coverage", covers_others(own, "tested_projection")
    for turn in range(ask.repeats):
        (word,), size = ask.draw(1), ask.rng.choice([5, 8, 20])
        yield (
            "projection_trend, a word: alarms",
            alarms(ask.call("projection_trend", word, *ask.ends())),
        )
        yield "contrast, a category: alarms", alarms(ask.call("contrast", word, column))
        rows = ask.call("before_after", word, EVENT)
        yield "before_after: alarms", alarms(rows)
        yield "frequency_ratio: coverage", covers(rows, "frequency_ratio", 1)
        if turn % 2:
            rows = ask.call("projection_trend", ask.draw(size), *ask.ends())
            yield "projection_trend, a list: alarms", alarms(rows)
            yield "contrast, a date: alarms", alarms(ask.call("contrast", word, "date"))
        elif turn % 4:
            rows = ask.call("projections", ask.draw(size), *ask.ends()).filter(
                pl.col("word").is_null()
            )
            yield "projections, a list: coverage", covers(rows, "tested_projection")
            rows = ask.call("weat", *np.reshape(ask.draw(16), (2, 8)).tolist(), *ask.ends())
            yield "weat: coverage", covers(rows, "tested_effect_size")
        elif turn % 8:
            yield (
                "angles: coverage",
                covers_others(ask.call("angles", *ask.draw(4, 1000)), "tested_angle"),
            )
        else:
            _lexicon(ask, ask.draw(800), ask.rng.normal(size=800).tolist())
            yield (
                "context_scores: coverage",
                covers_others(ask.call("context_scores", word, "lexicon"), "score"),
            )


def on_split(ask: Asker, known: KnownCorpus) -> Figures:
    for target, _, donor, _ in known.coordinates.rows():
        whole = ask.call("contrast", target, "accepted").row(0, named=True)
        yield "contrast: power", [(whole["p_value"] or 1) < LEVEL]
        yield "contrast: the donor is in more_like", [donor in whole["more_like"].split(", ")]
        for part in ask.rng.choice(6, 2, replace=False).tolist():
            sixth = (
                f"create or replace temp table sixth as from documents where hash(id) % 6 = {part}"
            )
            ask.connection.execute(sixth)
            rows = ask.call("contrast", target, "accepted", more=", source := 'sixth'")
            yield "contrast: a sixth covers the whole", covers(rows, "distance", whole["distance"])


def on_planted(ask: Asker, known: KnownCorpus, plants: dict[str, list]) -> Figures:
    triples = [row[:3] for row in known.coordinates.rows()]
    for target, bystander, donor in triples:
        row = ask.call("projection_trend", target, bystander, donor).row(0, named=True)
        yield "projection_trend: power", [row["verdict"] == f"toward {donor}"]
        rows = ask.call("projections", target, bystander, donor).filter(word=target)
        yield "projections: last interval below the second slice", _falls(rows, "tested_projection")
        rows = ask.call("angles", target, bystander, donor, bystander)
        yield "angles: last interval below the second slice", _falls(rows, "tested_angle")
        near = ask.sql(NEIGHBORS, donor, target)
        _lexicon(ask, near["word"].to_list(), near["score"].to_list())
        rows = ask.call("context_scores", target, "lexicon")
        yield "context_scores: last interval below the second slice", _falls(rows, "score")
        yield "before_after, under a trend: alarms", alarms(ask.call("before_after", target, EVENT))
        yield "adopters, no leader: coverage", covers_others(_adopters(ask, target), "adopted")
    for target, donor in plants["step"]:
        rows = ask.call("before_after", target, EVENT)
        yield "before_after: power", [(rows["p_value"].item() or 1) < LEVEL]
        yield "frequency_ratio: power", [(rows["frequency_ratio_low"].item() or 0) > 1]
        alike = [ask.sql(ALIKE, word)["word"].to_list() for word in (target, donor)]
        rows = ask.call("weat", alike[0][:8], alike[1][:8], alike[0][8:], alike[1][8:])
        yield "weat: power", (rows["tested_effect_size_low"].fill_null(0) > 0).to_list()
    for kind in ("new word", "old word"):
        for word, successor in plants[kind]:
            first = ask.call("successors", word, FIRST_YEAR, FIRST_YEAR + 9)["word"].head(1)
            yield f"successors, {kind}: first", [first.to_list() == [successor]]
    for target, leader in plants["leader"]:
        rows = _adopters(ask, target).drop_nulls("adopted")
        yield "adopters: the leader is first", [rows["value"].head(1).to_list() == [leader]]


# Words that are likelier beside the first word than beside the second score -1, and the reverse 1.
NEIGHBORS = """
    with asked as (from staging.sampled_words where word in ($1, $2))
    select any_value(near.word) as word, sign(sum(side)) as score
    from (
        select unnest(neighbors) as number, (1 - 2 * (word = $1)::int) / count(*) over own as side
        from staging.uses_of('main', 'asked') join asked using (number)
        where document % 4 = 0 window own as (partition by word)
    ) join staging.context_vectors as near using (number)
    where number > 100 group by number having count(*) > 1
"""
RISING = """
    select sense from staging.sense_shares where word = ?
    group by sense order by regr_slope(share, slice::double) desc
"""
ALIKE = """
    select other.word from staging.sampled_words as own, staging.sampled_words as other
    where own.word = ? and other.number between 50 and 3000
    order by list_distance(own.mean, other.mean) limit 16
"""


def _falls(rows: pl.DataFrame, column: str) -> list[bool]:
    high, early = rows[f"{column}_high"][-1], rows[column][1]
    return [high is not None and early is not None and high < early]


def _lexicon(ask: Asker, words: list[str], scores: list[float]) -> None:
    listed = "create or replace temp table lexicon as select unnest(?) as word, unnest(?) as score"
    ask.connection.execute(listed, [words, scores])


def _adopters(ask: Asker, word: str) -> pl.DataFrame:
    """Of the sense that rose most."""
    senses = ask.sql(RISING, word)["sense"]
    if senses.is_empty():
        return pl.DataFrame(schema=["value", "adopted", "adopted_low", "adopted_high"])
    return ask.call("adopters", word, senses[0], "outlet")


def plant_more(known: KnownCorpus, seed: int) -> tuple[pl.DataFrame, dict[str, list]]:
    """Twenty steps, words that give way to a new word or to an old one, and leading outlets."""
    rng, corpus = np.random.default_rng(seed), known.corpus
    source = Source.of(corpus["text"], corpus["author"])
    names, ids = source.vocabulary.to_list(), source.ids.copy()
    outlet = rng.choice(len(OUTLET_SHARES), len(corpus), p=OUTLET_SHARES)
    year, taken = corpus["year"].to_numpy(), set(known.coordinates[:, :3].to_numpy().ravel())
    free = [number for number in range(150, 1500) if names[number] not in taken]
    pairs = rng.permutation(np.reshape(free[: len(free) // 2 * 2], (-1, 2)))[:80].tolist()
    plants: dict[str, list] = {kind: [] for kind in ("step", "new word", "old word", "leader")}
    for (giver, taker), kind in zip(pairs, list(plants) * 20, strict=True):
        chance = (year - FIRST_YEAR) / 10
        if kind == "new word":
            names, taker = [*names, "xq" + names[giver]], len(names)
        answer = names[giver], names[taker]
        if kind == "step":
            chance, answer = 0.5 * (year >= EVENT), answer[::-1]
        elif kind == "leader":
            leader = rng.integers(len(OUTLET_SHARES))
            start = EVENT + 1 - LEAD_YEARS * (outlet == leader)
            chance, answer = (
                0.7 * np.clip((year - start + 1) / 2, 0, 1),
                (names[taker], f"o{leader}"),
            )
        places = np.flatnonzero(source.ids == giver)
        documents = np.searchsorted(source.lengths.cumsum(), places, side="right")
        ids[places[rng.random(len(places)) < chance[documents]]] = taker
        plants[kind].append(answer)
    words = pl.Series(names)
    text = [
        words.gather(each).str.join(" ").item()
        for each in np.split(ids, source.lengths.cumsum()[:-1])
    ]
    outlets = "o" + pl.Series(outlet).cast(pl.String)
    return corpus.select("id", "year", outlet=outlets, text=pl.Series(text)), plants


@contextmanager
def built(corpus: pl.DataFrame, folder: Path, *more: str) -> Iterator[duckdb.DuckDBPyConnection]:
    # In the source's order, neighbouring rows are speeches of one session.
    corpus = corpus.drop("id").sample(fraction=1, shuffle=True, seed=0).with_row_index("id")
    with tested(corpus, [], folder, (*TABLES, *more), slice="1y", rank_words=8000) as connection:
        connection.execute(
            "update staging.slices set first_month = 12 * floor(time), end_month = 12 * ceil(time)"
        )
        yield connection


def show(title: str, figures: Figures) -> None:
    pooled: dict[str, list] = {}
    for name, outcomes in figures:
        pooled.setdefault(name, []).extend(outcomes)
    print(title)
    for name, outcomes in sorted(pooled.items()):
        print(f"  {name:55} {np.mean(outcomes):6.1%} of {len(outcomes)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speeches", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=200, help="random words for each macro")
    given = parser.parse_args()
    speeches = pl.read_parquet(given.speeches).filter(pl.col("year") >= 2005)
    source = Source.of(speeches["text"], speeches["country"])
    with tempfile.TemporaryDirectory() as scratch:
        for design in ("independent", "authors", "mixture"):
            known = make_known(design, None, source, given.seed)
            corpus = known.corpus.drop(HIDDEN if design == "independent" else [])
            with built(corpus, Path(scratch, design)) as connection:
                show(design, on_null(Asker(connection, given.repeats), "accepted"))
        known = make_known("independent", "split", source, given.seed)
        with built(known.corpus.drop(HIDDEN), Path(scratch, "split")) as connection:
            show("split", on_split(Asker(connection, given.repeats), known))
        known = make_known("independent", "steady", source, given.seed)
        corpus, plants = plant_more(known, given.seed)
        with built(corpus, Path(scratch, "planted"), "senses") as connection:
            show("planted", on_planted(Asker(connection, given.repeats), known, plants))


if __name__ == "__main__":
    main()
