"""What every source of vectors gives. Nothing downstream knows which source it was."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.vectors.export import FIT


@dataclass(frozen=True)
class Embeddings:
    """Folders of vectors. Those by seed are read with `Embedding.load`."""

    slices: list[Slice]
    # By slice label, in time order; read with `read_aligned`.
    aligned: dict[str, Path]
    # The folder that lists all of the words, as `Corpus.words` reads them.
    words: Path
    # How another embedding is brought into their space, or None if it is compared as it is.
    alignment: str | None
    # Over all of the text, by seed.
    bases: dict[int, Path] = field(default_factory=dict)
    groups: dict[tuple[str, str], dict[int, Path]] = field(default_factory=dict)
    # Whether a word needs --min-count uses in a slice, and not just in the corpus.
    counts_by_slice: bool = True
    training_logs: dict[int, Path] = field(default_factory=dict)

    @cached_property
    def fits(self) -> pl.DataFrame:
        """One row a slice: its words, and how well it could be aligned."""
        files = (folder / FIT for folder in self.aligned.values())
        return pl.concat(pl.read_ipc(file.read_bytes()) for file in files)

    def require_two_aligned(self, remedy: str) -> None:
        fits = self.fits
        failed = fits.filter(pl.col("anchors") < pl.col("anchors_needed"))
        if len(fits) - len(failed) < 2:
            best = failed.sort("anchors").row(-1, named=True)
            raise SemwarehouseError(
                f"{len(failed)} of {len(fits)} slices are too small to align, and change needs "
                f"two. A slice must have {best['anchors_needed']} words to align on; "
                f"{best['slice']} has {best['anchors']}. {remedy}"
            )
