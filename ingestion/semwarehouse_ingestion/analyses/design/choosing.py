"""Chooses the clusterings and controls that the corpus calls for, beside those that were given.

What the user has overruled is a warning instead.
"""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design import columns as tests
from semwarehouse_ingestion.analyses.design.adjustments import Note
from semwarehouse_ingestion.analyses.design.groups import find_groups
from semwarehouse_ingestion.analyses.design.runs import find_blocks
from semwarehouse_ingestion.analyses.design.survey import Survey
from semwarehouse_ingestion.config import MAX_CLUSTERINGS, EvidenceSettings
from semwarehouse_ingestion.printing import shell_argument
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats import units
from semwarehouse_ingestion.stats.confounding import share_within
from semwarehouse_ingestion.stats.units import Units

# The subjects of the two clusterings that are no column.
ORDER, TEXT = "order of documents", "alike texts"
MAX_AUTO_STRATA = 64
# Of the variance of the dates, or of a split, the share within a column's values.
NEARLY_CONFOUNDED, TOO_CONFOUNDED_TO_CONTROL = 0.03, 0.2
MIN_SPREAD_OF_SUBJECTS = 0.5
# Where a split's groups have fewer units than this, each group is in effect one cluster.
MIN_UNITS_PER_GROUP = 2


@dataclass
class Design:
    survey: Survey
    settings: EvidenceSettings
    columns: dict[str, pl.Series]
    clusterings: dict[str, Units] = field(default_factory=dict)
    controls: list[str] = field(default_factory=list)
    adjustments: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)

    def strata(self, controls: list[str]) -> Integers:
        values = [self.columns[name] for name in controls]
        return units.strata_of(values, len(self.survey.documents))[0].to_numpy()

    def table(self, group: Integers | None = None) -> pl.DataFrame:
        """Units and strata. For a split's `group`s, without the build's choices that hide them."""
        clusterings, controls = dict(self.clusterings), self.controls
        if group is not None:
            for name in self.clusterings.keys() - set(self.settings.clusters):
                counts = [
                    self._effective(clusterings[name], group == g)
                    for g in np.unique(group[group > 0])
                ]
                if np.median(counts) < MIN_UNITS_PER_GROUP:
                    del clusterings[name]
            controls = [
                name
                for name in controls
                if name in self.settings.controls
                or share_within(group, self.strata([name])) >= TOO_CONFOUNDED_TO_CONTROL
            ]
        kept = self.coarsest(list(clusterings.values()))
        names = ["unit", *(f"unit_{number}" for number in range(1, len(kept)))]
        return pl.DataFrame(
            dict(zip(names, kept, strict=True)) | {"stratum": self.strata(controls)}
        )

    def frequency_units(self) -> Units:
        """[document, clustering], without found groups that are subjects rather than writers.

        Those group units that are known already, and last for most of the years. They are made by
        their words, so as units they would hide any change in the frequency of a subject's words.
        """
        clusterings = dict(self.clusterings)
        if TEXT in clusterings and len(clusterings) > 1:
            groups = np.unique(clusterings[TEXT], return_inverse=True)[1]
            if share_within(self.survey.column("time"), groups) > MIN_SPREAD_OF_SUBJECTS:
                del clusterings[TEXT]
        return np.column_stack(self.coarsest(list(clusterings.values())))

    def coarsest(self, clusterings: list[Units]) -> list[Units]:
        """Those that are nested in no other, the one with the fewest effective units first."""
        kept: list[Units] = []
        for clustering in sorted(clusterings, key=self._effective):
            if not any(units.is_nested(clustering, other) for other in kept):
                kept.append(clustering)
        # Exact copies share a hash, so they are one unit even where every copy counts.
        return kept or [self.survey.column("hash")[self.survey.sample.originals()]]

    def _effective(self, clustering: Units, rows: np.ndarray | slice = slice(None)) -> float:
        return units.effective_units(clustering[rows], self.survey.column("tokens")[rows])


def choose_design(survey: Survey, settings: EvidenceSettings, splits: list[Integers]) -> Design:
    """Each of `splits` has the documents' groups from 1, or 0."""
    columns = {column.name: column for column in survey.sample.corpus.columns()}
    given = {name: _units(survey, columns[name]) for name in settings.clusters}
    design = Design(survey, settings, columns, dict(given), list(settings.controls))
    # These include what is overruled, so that a warning names no column that another explains.
    known, controls = given, list(settings.controls)
    _add_clusters(design, known, controls)
    _add_controls(design, known, controls)
    if settings.finds_clusters:
        _add_found_units(design, splits)
    return design


def _units(survey: Survey, column: pl.Series) -> Units:
    return units.units_of(column, survey.documents["hash"], survey.sample.originals())


def _unused(design: Design, known: dict[str, Units], controls: list[str]) -> list[pl.Series]:
    return [column for name, column in design.columns.items() if name not in {*known, *controls}]


def _add_clusters(design: Design, known: dict[str, Units], controls: list[str]) -> None:
    survey, strata = design.survey, design.strata(controls)
    for name in tests.likely_clusters(survey, _unused(design, known, controls), strata):
        if tests.is_cluster(survey, design.columns[name], list(known.values()), strata):
            clustering = _units(survey, design.columns[name])
            # One that a few values dominate would leave nothing to test. It may serve as a control.
            count = units.effective_units(clustering, survey.column("tokens"))
            if count >= tests.MIN_EFFECTIVE_CLUSTERS:
                known[name] = clustering
                _cluster(design, name, clustering, f"Documents with the same {name} write alike")


def _cluster(design: Design, name: str, clustering: Units, seen: str) -> None:
    # One place is left for the order of the documents.
    has_room = len(design.coarsest([*design.clusterings.values(), clustering])) < MAX_CLUSTERINGS
    if design.settings.finds_clusters and has_room:
        design.clusterings[name] = clustering
        done = f"{seen}, so each of its values is one unit of evidence."
        design.adjustments.append(("cluster", name, done))
    else:
        remedy = f"To count each once, build again with --cluster {shell_argument(name)}"
        harm = f"{seen}, so the tests overstate the evidence. {remedy}"
        design.warnings.append(("cluster", name, harm))


def _add_controls(design: Design, known: dict[str, Units], controls: list[str]) -> None:
    survey, times = design.survey, design.survey.column("time")
    unused = _unused(design, known, controls)
    for name in tests.likely_mixtures(survey, unused, design.strata(controls)):
        column = design.columns[name]
        if not tests.is_mixture(survey, column, list(known.values()), design.strata(controls)):
            continue
        seen = f"The mix of {name} changes over time, and its values write differently"
        levels, strata = design.strata([name]), design.strata([*controls, name])
        count = units.effective_units(levels, survey.column("tokens"))
        if (
            share_within(times, levels) < TOO_CONFOUNDED_TO_CONTROL
            and count >= tests.MIN_EFFECTIVE_CLUSTERS
        ):
            known[name] = _units(survey, column)
            _cluster(design, name, known[name], seen)
        elif share_within(times, strata) < NEARLY_CONFOUNDED:
            harm = "They hardly overlap in time, so a change may be one of source."
            design.warnings.append(("confounded", name, f"{seen}. {harm}"))
        elif design.settings.finds_controls and (not controls or strata.max() < MAX_AUTO_STRATA):
            controls.append(name)
            design.controls.append(name)
            done = f"{seen}, so the tests compare within its values."
            design.adjustments.append(("control", name, done))
        else:
            controls.append(name)
            remedy = f"To compare like with like, build again with --control {shell_argument(name)}"
            harm = f"{seen}, which can pass for a change of meaning. {remedy}"
            design.warnings.append(("mixture", name, harm))


def _add_found_units(design: Design, splits: list[Integers]) -> None:
    survey, strata = design.survey, design.strata(design.controls)
    blocks = find_blocks(survey, list(design.clusterings.values()), strata)
    if blocks is not None:
        design.clusterings[ORDER] = blocks
        design.adjustments.append(("cluster", ORDER, (
            "Consecutive documents are alike, as the lines or chapters of one work are, so "
            f"{len(np.unique(blocks)):,} runs of them are the units of evidence."
        )))  # fmt: skip
    finest = design.coarsest(list(design.clusterings.values()))[-1]
    if (groups := find_groups(survey, finest, strata, splits)) is not None:
        design.clusterings[TEXT] = groups
        design.adjustments.append(("cluster", TEXT, (
            f"Alike texts have alike dates{' or groups' if splits else ''}, as one writer's have, "
            f"so {len(np.unique(groups)):,} groups found from the text are units of evidence."
        )))  # fmt: skip
