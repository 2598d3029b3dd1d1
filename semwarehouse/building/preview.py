"""What a build would do: it reads and cleans in a temporary folder, and trains only a sample."""

import tempfile
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse.building import settings as parse
from semwarehouse.building.session import open_session
from semwarehouse.options import BuildOptions, Source
from semwarehouse_ingestion.analyses.analysis import Model, analyse, prerequisites
from semwarehouse_ingestion.analyses.design import plan as design
from semwarehouse_ingestion.analyses.registry import ANALYSES
from semwarehouse_ingestion.corpus.admission import place
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.corpus.index import REPEATS
from semwarehouse_ingestion.corpus.ingest import ingest
from semwarehouse_ingestion.corpus.layout import Layout, lay_out
from semwarehouse_ingestion.engine.progress import duration
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.store.manifest import ModelRecord
from semwarehouse_ingestion.store.tracking import Tracked
from semwarehouse_ingestion.vectors.admission import require_trainable
from semwarehouse_ingestion.vectors.embeddings import Embeddings
from semwarehouse_ingestion.vectors.estimate import training_seconds

SAMPLES = 3
SAMPLE_TOKENS = 40
SHOWN_COLUMNS = 30
SHOWN_VALUES = 3


@dataclass(frozen=True)
class Preview:
    before: list[str]
    slices: pl.DataFrame
    after: list[str]


def preview(source: Source, options: BuildOptions) -> Preview:
    settings, sources = parse.model_settings(options), parse.as_sources(source)
    parse.as_coordinates(options.get("coordinates"))
    with tempfile.TemporaryDirectory() as folder, open_session(Path(folder), options) as session:
        started, reporter = time.monotonic(), session.runner.reporter
        # Here they are results, which go to stdout.
        reporter.prints_notices = False
        try:
            batch = ingest(session.runner, sources, settings.read, settings.text, [])
            layout = lay_out(session.runner, "main", ModelRecord(settings, [batch]))
        except SemwarehouseError:
            # How the corpus was read often explains why it is refused.
            held, reporter.notices, reporter.prints_notices = reporter.notices, [], True
            for notice in held:
                reporter.notify(notice)
            raise
        documents = layout.corpus.documents(Selection(), "id")
        after = [
            "",
            *_design(session.runner, layout),
            *_left_out(layout),
            *_columns(layout),
        ]
        after += _samples(layout, documents.head(SAMPLES))
        try:
            require_trainable(layout)
            seconds = time.monotonic() - started + training_seconds(session.runner, layout)
            after.append(f"Estimated time to build: about {duration(seconds)}.")
        except SemwarehouseError as refusal:
            after.append(f"Estimated time to build: none, as it would stop. {refusal}")
        return Preview([*reporter.notices, ""], _sizes(layout, documents), after)


def _design(runner: Runner, layout: Layout) -> list[str]:
    """What the build would choose for its tests, and warn of. Neither needs vectors."""
    untrained = Embeddings(layout.slices, {}, layout.corpus.folder, None)
    record = ModelRecord(layout.settings, [])
    model = Model("main", record, untrained, Tracked([], {}), layout, "main", is_rebuilt=True)
    analyse(runner, model, [*prerequisites(design.ANALYSIS, ANALYSES), design.ANALYSIS])
    warnings = "Warning: " + model.table("corpus_warnings")["message"]
    return [*model.table("adjustments")["reason"], *warnings]


def _sizes(layout: Layout, documents: pl.DataFrame) -> pl.DataFrame:
    numbers = slice_numbers(documents, layout.slices)
    lengths = (documents["end"] - documents["start"]).to_numpy()
    return pl.DataFrame(
        {
            "slice": [slice_.label for slice_ in layout.slices],
            "documents": np.bincount(numbers),
            "tokens": np.bincount(numbers, lengths).astype(np.int64),
        }
    )


def _left_out(layout: Layout) -> list[str]:
    files = {"rejected": layout.rejected_files, "repeated": [layout.corpus.folder / REPEATS]}
    lines = []
    for kind, parts in files.items():
        rows = pl.concat([pl.read_parquet(part, glob=False) for part in parts], how="diagonal")
        if len(rows):
            file, row, reason = rows.select("file", "row", "reason").row(0)
            counted = f"{len(rows):,} rows are" if len(rows) > 1 else "1 row is"
            lines.append(f"{counted} {kind}. The first is {place(file, row)}: {reason}")
    return lines


def _columns(layout: Layout) -> list[str]:
    """What --split, --cluster and --control can name. Joined and derived columns come last."""
    columns = layout.corpus.columns()
    if not columns.width:
        return []
    hidden = columns.width - SHOWN_COLUMNS
    lines = [f"Other columns (the last {SHOWN_COLUMNS}):" if hidden > 0 else "Other columns:"]
    for column in columns.get_columns()[max(hidden, 0) :]:
        counts = column.alias("value").drop_nulls().cast(pl.String).value_counts()
        commonest = counts.sort("count", "value", descending=[True, False]).head(SHOWN_VALUES)
        shown = [f"{' '.join(value.split()):.24} ({count:,})" for value, count in commonest.rows()]
        if len(counts) > SHOWN_VALUES:
            shown.append(f"{len(counts) - SHOWN_VALUES:,} more")
        if column.has_nulls():
            shown.append(f"empty ({column.null_count():,})")
        lines.append(f"  {column.name}: {', '.join(shown)}")
    return lines


def _samples(layout: Layout, documents: pl.DataFrame) -> list[str]:
    words, stream = layout.corpus.words()["word"], layout.corpus.stream(documents)
    lines = ["Cleaned samples:"]
    for name, start, end in zip(documents["id"], stream.starts, stream.ends, strict=True):
        tokens = words.gather(stream.ids[start : min(end, start + SAMPLE_TOKENS)].tolist())
        lines += textwrap.wrap(
            f"{name}: {' '.join(tokens)}", 100, initial_indent="  ", subsequent_indent="    "
        )
    return lines
