"""Looks at the documents' columns for what would mislead the tests, and names the remedy."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.design.examination import Examination, in_periods
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.config import EvidenceSettings
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.printing import shell_argument
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.stats import confounding, units

FEW_UNITS = 8
# Of the variance of the dates, the share within a column's values.
ROUNDING = 1e-7
NEARLY_CONFOUNDED = 0.03
TOO_CONFOUNDED_TO_CONTROL = 0.2
MOSTLY_REPEATED = 0.8
# Each pair of these is tested, to see whether one explains the other.
MAX_RIVALS = 6

Notice = tuple[str, str, str]


def find_warnings(
    workspace: Workspace,
    model: str,
    sample: Sample,
    slices: list[Slice],
    settings: EvidenceSettings,
    splits: list[str],
) -> None:
    documents = in_periods(sample.documents(), slices)
    columns = {column.name: column for column in sample.corpus.columns()}
    given = (settings.cluster, *settings.controls)
    others = [column for name, column in columns.items() if name not in given]
    originals = documents.filter(pl.col("row") == pl.Series(sample.originals()))
    rows = [
        *about_columns(Examination(sample, originals), others),
        *_about_flags(documents, columns, settings, splits),
        *_about_repeats(sample, documents),
    ]
    schema = dict.fromkeys(["kind", "subject", "message"], pl.String)
    found = pl.DataFrame(rows, schema, orient="row").with_columns(model=pl.lit(model))
    found.write_parquet(workspace.path / "corpus_warnings.parquet")


def about_columns(examination: Examination, columns: list[pl.Series]) -> Iterator[Notice]:
    counts = [(examination.clusters(column), column) for column in columns]
    for count, column in counts:
        if count:
            yield _cluster(column.name, f"Documents with the same {column.name} write alike")
    if any(count for count, _ in counts):
        # A few prolific writers make any column's mix seem to change.
        examination = examination.by(max(counts, key=lambda pair: pair[0])[1])
    mixtures = [c for count, c in counts if not count and examination.is_mixture(c)]

    def explains(one: pl.Series, other: pl.Series) -> bool:
        is_left = examination.within(one).is_mixture(other)
        return not is_left and examination.within(other).is_mixture(one)

    for column in mixtures:
        if any(explains(rival, column) for rival in mixtures[:MAX_RIVALS] if rival is not column):
            continue
        name, levels = column.name, examination.levels(column)
        seen = f"The mix of {name} changes over time, and its values write differently"
        within = confounding.share_within(examination.documents["time"].to_numpy(), levels)
        if within < TOO_CONFOUNDED_TO_CONTROL and len(np.unique(levels)) > FEW_UNITS:
            yield _cluster(name, seen)
        else:
            remedy = f"To compare like with like, build again with --control {shell_argument(name)}"
            yield "mixture", name, f"{seen}, which can pass for a change of meaning. {remedy}"


def _cluster(name: str, seen: str) -> Notice:
    remedy = f"To count each once, build again with --cluster {shell_argument(name)}"
    return "cluster", name, f"{seen}, so the tests overstate the evidence. {remedy}"


def _about_flags(
    documents: pl.DataFrame,
    columns: dict[str, pl.Series],
    settings: EvidenceSettings,
    splits: list[str],
) -> Iterator[Notice]:
    treated = [
        ("--control", name, "they are compared with each other") for name in settings.controls
    ]
    treated += [("--cluster", settings.cluster, "each is its own unit")] if settings.cluster else []
    for flag, name, how in treated:
        if blank := columns[name].null_count():
            lack = f"{blank:,} of {len(documents):,} documents have no {name}"
            yield "missing", name, f"{lack}, so for {flag} {shell_argument(name)} {how}."
    if settings.cluster:
        name = settings.cluster
        sizes = documents.group_by("unit").agg(tokens=(pl.col("end") - pl.col("start")).sum())
        shares = sizes["tokens"].to_numpy() / sizes["tokens"].sum()
        if (effective := 1 / np.square(shares).sum()) < FEW_UNITS:
            yield "few clusters", name, (
                f"--cluster {shell_argument(name)} leaves too few units of evidence to find "
                f"much: {len(shares):,}, or {effective:.0f} allowing for their sizes. If its "
                f"values recur over time, use --control {shell_argument(name)}."
            )  # fmt: skip
    if not settings.controls:
        return
    names = ", ".join(settings.controls)
    flags = " ".join(f"--control {shell_argument(name)}" for name in settings.controls)
    strata, pooled = units.strata_of([columns[name] for name in settings.controls], len(documents))
    if pooled:
        yield "pooled", names, (
            f"{flags} makes too many strata, so the {pooled:,} smallest are taken as one. "
            "A column with so many values is better given to --cluster."
        )  # fmt: skip
    compared = {"time": documents["time"]} | {
        name: units.levels_of(columns[name]) for name in splits
    }
    for what, values in compared.items():
        within = confounding.share_within(values.to_numpy(), strata.to_numpy())
        if within < NEARLY_CONFOUNDED:
            how, left = ("wholly", "nothing") if within < ROUNDING else ("almost wholly", "little")
            yield "confounded", names, (
                f"{names} is {how} confounded with {what}: within its values there is {left} to "
                f"compare, so the tests cannot tell the two apart. Leave out {flags}."
            )  # fmt: skip


def _about_repeats(sample: Sample, documents: pl.DataFrame) -> Iterator[Notice]:
    share = np.bitwise_count(sample.repeats()).sum() / (documents["end"] - documents["start"]).sum()
    if share > MOSTLY_REPEATED:
        yield "repeats", "text", (
            f"{share:.0%} of the text repeats other documents, and is left out of the tests. "
            "See repeated_passages. If every copy is a use of its own, build again with "
            "--repeats all"
        )  # fmt: skip


FIND_WARNINGS = Stage("find_warnings", "cache/sample", 3, find_warnings)


def plan(runner: Runner, model: Model) -> Rounds:
    layout = model.layout
    yield [
        runner.task(
            FIND_WARNINGS,
            model=model.name,
            sample=model.sample,
            slices=layout.slices,
            settings=layout.settings.evidence,
            splits=list(layout.groups),
        )
    ]


ANALYSIS = Analysis(("corpus_warnings",), plan, needs=("sample",))
ANALYSES = (ANALYSIS,)
