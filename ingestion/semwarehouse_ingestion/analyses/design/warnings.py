"""Says what is wrong with the columns that the tests cluster and control by."""

from collections.abc import Iterator

import numpy as np

from semwarehouse_ingestion.analyses.design.adjustments import Note
from semwarehouse_ingestion.analyses.design.choosing import NEARLY_CONFOUNDED, Design
from semwarehouse_ingestion.analyses.design.columns import MIN_EFFECTIVE_CLUSTERS
from semwarehouse_ingestion.printing import shell_argument
from semwarehouse_ingestion.stats import confounding, units

# Of the variance of the dates, the share within strata that is only rounding.
ROUNDING = 1e-7
MOSTLY_REPEATED = 0.8


def warnings_of(design: Design, splits: list[str]) -> list[Note]:
    return [
        *design.warnings,
        *_about_missing_values(design),
        *_about_clusters(design),
        *_about_controls(design, splits),
        *_about_repeats(design),
    ]


def _about_missing_values(design: Design) -> Iterator[Note]:
    for flag, names, how in (
        ("--control", design.settings.controls, "they are compared with each other"),
        ("--cluster", design.settings.clusters, "each is its own unit"),
    ):
        for name in names:
            if blank := (column := design.columns[name]).null_count():
                lack = f"{blank:,} of {len(column):,} documents have no {name}"
                yield "missing", name, f"{lack}, so for {flag} {shell_argument(name)} {how}."


def _about_clusters(design: Design) -> Iterator[Note]:
    for name in design.settings.clusters:
        clustering = design.clusterings[name]
        effective = units.effective_units(clustering, design.survey.column("tokens"))
        if effective < MIN_EFFECTIVE_CLUSTERS:
            yield "few clusters", name, (
                f"--cluster {shell_argument(name)} leaves too few units of evidence to find "
                f"much: {len(np.unique(clustering)):,}, or {effective:.0f} allowing for their "
                f"sizes. If its values recur over time, use --control {shell_argument(name)}."
            )  # fmt: skip


def _about_controls(design: Design, splits: list[str]) -> Iterator[Note]:
    given, columns, documents = design.settings.controls, design.columns, design.survey.documents
    if not given:
        return
    names = ", ".join(given)
    flags = " ".join(f"--control {shell_argument(name)}" for name in given)
    strata, pooled = units.strata_of([columns[name] for name in given], len(documents))
    if pooled:
        yield "pooled", names, (
            f"{flags} makes too many strata, so the {pooled:,} smallest are taken as one. "
            "A column with so many values is better given to --cluster."
        )  # fmt: skip
    compared = {name: units.levels_of(columns[name]) for name in splits}
    for what, values in ({"time": documents["time"]} | compared).items():
        within = confounding.share_within(values.to_numpy(), strata.to_numpy())
        if within < NEARLY_CONFOUNDED:
            how, left = ("wholly", "nothing") if within < ROUNDING else ("almost wholly", "little")
            yield "confounded", names, (
                f"{names} is {how} confounded with {what}: within its values there is {left} to "
                f"compare, so the tests cannot tell the two apart. Leave out {flags}."
            )  # fmt: skip


def _about_repeats(design: Design) -> Iterator[Note]:
    survey = design.survey
    share = np.bitwise_count(survey.sample.repeats()).sum() / survey.column("tokens").sum()
    if share > MOSTLY_REPEATED:
        yield "repeats", "text", (
            f"{share:.0%} of the text repeats other documents, and is left out of the tests. "
            "See repeated_passages. If every copy is a use of its own, build again with "
            "--repeats all"
        )  # fmt: skip
