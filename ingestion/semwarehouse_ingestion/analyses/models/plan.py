"""The rows that need no task: a model's settings, slices and vectors."""

from dataclasses import asdict

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.corpus.index import OUTSIDE
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.vectors.embedding import ALIGNED


def describe_model(runner: Runner, model: Model) -> Rounds:
    settings, embeddings, tables = model.record.settings, model.embeddings, model.tables
    outside = 0
    if layout := model.corpus_layout:
        outside = len(pl.read_parquet(layout.corpus.folder / OUTSIDE, glob=False))
    described = {
        **(asdict(settings.train) if layout else {"trainer": settings.train.trainer}),
        "dimensions": settings.train.dimensions,
        "model": model.name,
        "corpus": model.corpus_name,
        "corpus_folder": runner.relative(layout.corpus.folder) if layout else None,
        "alignment": embeddings.alignment or "none",
        "slicing": settings.slicing or None,
        "seeds": ",".join(map(str, settings.seeds)),
        "tokenizer": settings.text.tokenizer,
        "since": settings.since,
        "until": settings.until,
        "documents_outside_years": outside,
        "has_text": layout is not None,
        "counts_by_slice": embeddings.counts_by_slice,
        "language": settings.text.language,
        "repeats": settings.evidence.repeats if layout else None,
    }
    tables["models"].append(pl.DataFrame([described]))
    spans = [{**asdict(s), "slice": s.label, "time": s.time} for s in embeddings.slices]
    tables["slices"].append(embeddings.fits.join(pl.DataFrame(spans), on="slice"))
    tables["vectors"] += [folder / ALIGNED for folder in embeddings.aligned.values()]
    for seed, file in embeddings.training_logs.items():
        log = pl.read_parquet(file, glob=False)
        tables["training_log"].append(log.with_columns(model=pl.lit(model.name), seed=seed))
    yield []


ANALYSIS = Analysis(("models", "slices", "vectors", "training_log"), describe_model)
ANALYSES = (ANALYSIS,)
