"""The choices that the build made by itself, each with its reason."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.corpus.layout import Layout
from semwarehouse_ingestion.slicing import AUTO, Slicing, slice_numbers

# Its kind, its subject and a sentence.
Note = tuple[str, str, str]


def as_table(notes: Iterable[Note], sentence_column: str) -> pl.DataFrame:
    schema = dict.fromkeys(["kind", "subject", sentence_column], pl.String)
    return pl.DataFrame(list(notes), schema, orient="row")


def about_slices(layout: Layout) -> Iterator[Note]:
    settings, slices = layout.settings, layout.slices
    documents = layout.corpus.documents(Selection())
    if width := Slicing.parse(settings.slicing).months:
        for slice_ in slices:
            if slice_.end_month - slice_.first_month > width:
                yield "slices", slice_.label, (
                    f"The slice {slice_.label} takes in a remainder of under half of "
                    f"--slice {settings.slicing}."
                )  # fmt: skip
    if settings.slicing != AUTO:
        return
    if any(slice_.first_month % 12 or slice_.end_month % 12 for slice_ in slices):
        yield "slices", "months", "The slices are made of months, as the corpus lay in one year."
    elif (years := (documents["month"] // 12).n_unique()) > len(slices):
        yield "slices", "years", (
            f"{years:,} years are merged into {len(slices):,} slices, as some are too small to "
            "train alone. --slice 1y keeps them apart."
        )  # fmt: skip
    lengths = (documents["end"] - documents["start"]).to_numpy()
    sizes = np.bincount(slice_numbers(documents, slices), lengths)
    epochs = np.array([settings.epochs_for(int(tokens)) for tokens in sizes])
    if small := int((epochs > settings.train.epochs).sum()):
        yield "slices", "epochs", (
            f"Slices too small for {settings.train.epochs} epochs train for up to {epochs.max()} "
            f"({small:,} of {len(slices):,}). --epochs sets one number for all."
        )  # fmt: skip
