"""Finds the columns that cluster the text, and those that are sources whose shares change.

Every column gets a quick score on the same profiles. Only the best get a permutation test.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.survey import Survey
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats import confounding, units
from semwarehouse_ingestion.stats.units import Units
from semwarehouse_ingestion.text.people import has_lists

MAX_TESTED_COLUMNS = 24
MIN_Z_SCORE = 3
MAX_TESTED_DOCUMENTS = 5000
DOCUMENTS_PER_CLUSTER = 25
# With fewer values, a column is better compared within than counted by.
MIN_CLUSTERS = 20
MIN_EFFECTIVE_CLUSTERS = 8


def likely_clusters(survey: Survey, columns: Sequence[pl.Series], strata: Integers) -> list[str]:
    """The columns with many values that are worth a test, the most likely first."""
    named = (
        (column, levels)
        for column in columns
        if not column.dtype.is_float()
        and (np.bincount(levels := _cluster_levels(survey, column))[1:] > 1).sum() >= MIN_CLUSTERS
    )
    return _likeliest(survey, named, strata)


def likely_mixtures(survey: Survey, columns: Sequence[pl.Series], strata: Integers) -> list[str]:
    """Likewise, of those with few values or bands."""
    period = survey.column("period")[survey.pool] if columns else np.zeros(0, np.int64)
    named = (
        (column, levels + 1)
        for column in columns
        if _may_be_mixture(levels := _mixture_levels(survey.pooled(column)), period)
    )
    return _likeliest(survey, named, strata)


def is_cluster(survey: Survey, column: pl.Series, known: Sequence[Units], strata: Integers) -> bool:
    """Whether documents that share a value, and no `known` unit, write alike."""
    rows = _pool(survey, strata, _cluster_levels(survey, column)).filter(pl.col("level") > 0)
    for clustering in known:
        rows = _one_per_unit(rows, clustering)
    rows = rows.filter(pl.len().over("level") > 1)
    if rows["level"].n_unique() < MIN_CLUSTERS or _restates_date(rows):
        return False
    # Whole clusters, in the random order of their first documents.
    rows = rows.filter(pl.int_range(pl.len()).over("level") < DOCUMENTS_PER_CLUSTER)
    rows = rows.sort(pl.col("row").first().over("level"), "row").head(MAX_TESTED_DOCUMENTS)
    if units.is_measure(column):
        # Documents of much the same length or score are alike without being a cluster.
        bands = units.levels_of(column).gather(rows["row"])
        rows = rows.with_columns(cell=pl.col("cell") * (units.BANDS + 1) + bands)
    return _texts_differ(survey, rows)


def is_mixture(survey: Survey, column: pl.Series, known: Sequence[Units], strata: Integers) -> bool:
    """Whether the shares of its values change within strata, and the values write differently."""
    rows = _pool(survey, strata, units.levels_of(column).to_numpy()[survey.pool])
    for clustering in known:
        # A few prolific writers make the mix of any of their traits seem to change.
        if units.is_nested(clustering[rows["row"].to_numpy()], rows["level"].to_numpy()):
            rows = _one_per_unit(rows, clustering)
    rows = rows.head(MAX_TESTED_DOCUMENTS)
    level, period, stratum = rows.select("level", "period", "stratum").to_numpy().T
    return (
        not _restates_date(rows)
        and confounding.mix_changes(level, period, stratum)
        and _texts_differ(survey, rows)
    )


def _mixture_levels(values: pl.Series) -> Integers:
    return (
        units.levels_of(values).to_numpy() if values.dtype.is_numeric() else units.codes_of(values)
    )


def _may_be_mixture(levels: Integers, period: Integers) -> bool:
    is_few = levels.max() <= min(units.MAX_STRATA, len(levels) // 2)
    return bool(is_few and confounding.mix_may_change(levels, period))


def _cluster_levels(survey: Survey, column: pl.Series) -> Integers:
    """For the pool, a number from 1 for each cluster, or 0."""
    values = survey.pooled(column)
    if values.dtype == pl.String and has_lists(values):
        values = units.clusters_of(values)
    return units.codes_of(values)


def _likeliest(
    survey: Survey, named: Iterator[tuple[pl.Series, Integers]], strata: Integers
) -> list[str]:
    scored, screen = [], None
    for column, levels in named:
        screen = screen or confounding.similarity_screen(
            survey.profiles.of(survey.pool), survey.cells(strata)[survey.pool]
        )
        if (z_score := screen(levels)) > MIN_Z_SCORE:
            # A table may have hundreds of counts and scores that follow from the text.
            scored.append((units.is_measure(column), -z_score, column.name))
    kept = sorted(scored)[:MAX_TESTED_COLUMNS]
    return [name for *_, name in sorted(kept, key=lambda row: row[1:])]


def _pool(survey: Survey, strata: Integers, levels: Integers) -> pl.DataFrame:
    rows = survey.pool
    return survey.documents.select("date", "period")[rows].with_columns(
        row=rows, level=levels, stratum=strata[rows], cell=survey.cells(strata)[rows]
    )


def _one_per_unit(rows: pl.DataFrame, clustering: Units) -> pl.DataFrame:
    unit = pl.Series(clustering[rows["row"].to_numpy()])
    return rows.filter(pl.struct("level", unit=unit).is_first_distinct())


def _texts_differ(survey: Survey, rows: pl.DataFrame) -> bool:
    row, level, cell = rows.select("row", "level", "cell").to_numpy().T
    return confounding.texts_differ(survey.profiles.of(row), level, cell)


def _restates_date(rows: pl.DataFrame) -> bool:
    """Whether each value has a stretch of dates to itself, as a decade or a session has."""
    spans = rows.group_by("level").agg(first=pl.col("date").min(), last=pl.col("date").max())
    spans = spans.sort("first")
    return bool((spans["first"][1:] > spans["last"][:-1]).all())
