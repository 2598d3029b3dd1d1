"""What each section of the page shows. A section with no data gives None, and is left out."""

from typing import Any

import polars as pl

from semwarehouse.charts import clouds, corpus, tracked, triples, wording, words
from semwarehouse.database import Database
from semwarehouse.report.packing import Gallery

Section = dict[str, Any] | None

TRIPLE = ["target", "from_word", "to_word"]
PAIR = ["split", "group_a", "group_b"]
CHARTED_ROWS, LISTED_ROWS, LISTED_WORDS = 25, 100, 12


class Sections:
    def __init__(self, database: Database, model: str, gallery: Gallery) -> None:
        self._database, self._model, self._gallery = database, model, gallery
        self._slices = self._rows("chart_slices")

    def all(self, facts: pl.DataFrame) -> dict[str, Section]:
        return {
            "tracked": self._tracked(),
            "drift": self._drift(facts),
            "steps": self._steps(),
            "stability": self._stability(),
            "robustness": self._robustness(),
            "groups": self._groups(),
            "clouds": self._clouds(),
            "corpus": self._corpus(),
            "training": self._training(),
        }

    def _tracked(self) -> Section:
        trends = self._rows("chart_trends")
        if trends.is_empty():
            return None
        positions = self._rows("report_positions").partition_by(TRIPLE, as_dict=True)
        paths = self._rows("chart_trajectories", triple=None).partition_by(TRIPLE, as_dict=True)
        rows = trends.to_dicts()
        for trend in rows:
            triple = tuple(trend[term] for term in TRIPLE)
            if positions[triple]["position"].count():
                figure = triples.positions(positions[triple], trend)
                trend["positions"] = self._gallery.add("positions", figure)
            if triple in paths:
                trend["paths"] = self._gallery.add("paths", triples.trajectories(paths[triple]))
        return {
            "rows": rows,
            "figure": self._gallery.add("trends", tracked.trends(trends, CHARTED_ROWS)),
        }

    def _drift(self, facts: pl.DataFrame) -> Section:
        scored = facts.drop_nulls("score")
        if scored.is_empty():
            return None
        changed = scored.filter("holds")["word"]
        return {
            "rows": scored.head(LISTED_ROWS).to_dicts(),
            "tested": facts["q_value"].count(),
            "changed": len(changed),
            "words": changed.head(2 * LISTED_WORDS).to_list(),
            "figure": self._gallery.add(
                "drift", words.drift(self._rows("chart_drift", limit=CHARTED_ROWS))
            ),
        }

    def _steps(self) -> Section:
        steps = self._rows("chart_change_points", limit=LISTED_ROWS)
        if steps.is_empty():
            return None
        figure = words.change_points(steps.head(CHARTED_ROWS), self._slices)
        return {"rows": steps.to_dicts(), "figure": self._gallery.add("steps", figure)}

    def _stability(self) -> Section:
        figure = self._gallery.add("stability", tracked.stability(self._rows("chart_stability")))
        candidates = self._rows("report_candidates", limit=LISTED_WORDS).to_dicts()
        if figure is None and not candidates:
            return None
        tests = self._rows("report_stability_tests").to_dicts()
        return {"figure": figure, "tests": tests, "candidates": candidates}

    def _robustness(self) -> Section:
        slopes = self._rows("chart_robustness")
        if slopes.is_empty():
            return None
        return {
            "figure": self._gallery.add("robustness", tracked.robustness(slopes, self._model)),
            "rows": self._rows("report_robustness").to_dicts(),
        }

    def _groups(self) -> Section:
        pairs = self._rows("report_pairs", limit=2 * LISTED_WORDS).to_dicts()
        compared = self._rows("chart_splits").partition_by(PAIR, as_dict=True)
        tests = self._rows("report_split_tests").partition_by(PAIR, as_dict=True)
        for number, pair in enumerate(pairs):
            pair["number"], pair["differs"] = number, pair["differing"] > 0
            key = split, group_a, group_b = tuple(pair[name] for name in PAIR)
            pair["name_a"] = wording.group_name(split, group_a)
            pair["name_b"] = wording.group_name(split, group_b)
            if key in compared:
                rows = compared[key]
                pair["figure"] = self._gallery.add("split", tracked.split(rows))
                pair["rows"] = rows.head(LISTED_WORDS).to_dicts()
                pair["triples"], pair["triples_tested"] = len(rows), rows["q_value"].count()
                pair["triples_differing"] = rows["holds"].sum()
                pair["trends_differing"] = rows["trend_holds"].sum()
                pair["differs"] |= (rows["holds"] | rows["trend_holds"]).any()
            if key in tests:
                pair["tests"] = tests[key].to_dicts()
        return {"pairs": pairs} if pairs else None

    def _clouds(self) -> Section:
        groups: dict[str, dict[str, int | None]] = {}
        top_words = self._database.select("chart_top_words")
        for rows in top_words.partition_by("split", "group", "slice"):
            split, group, label = rows.row(0)[:3]
            name = "all documents" if split == group == "all" else wording.group_name(split, group)
            groups.setdefault(name, {})[label] = self._gallery.add("cloud", clouds.word_cloud(rows))
        return {"groups": groups} if groups else None

    def _corpus(self) -> Section:
        years = self._database.select("chart_authorship")
        return {
            "size": self._gallery.add("size", corpus.corpus_size(self._slices)),
            "authors": self._gallery.add("authors", corpus.authorship(years)),
            "slices": self._slices.to_dicts(),
            "models": self._rows("report_models").to_dicts(),
        }

    def _training(self) -> Section:
        curves = self._database.select("chart_training").partition_by("model")
        figures = [corpus.training(rows, rows["model"][0]) for rows in curves]
        return {"figures": [self._gallery.add("training", f) for f in figures]} if curves else None

    def _rows(self, query: str, **params: object) -> pl.DataFrame:
        return self._database.select(query, model=self._model, **params)
