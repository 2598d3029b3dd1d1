"""The sample's documents, laid out for the test of rates."""

from dataclasses import asdict, dataclass

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.contexts.grid import stray_slices
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.engine.scans import Part
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.rate_design import RateDesign
from semwarehouse_ingestion.stats.units import Units

# A task's counts, by item and cell, and how many of them are tested in one call.
COUNTS_PER_TASK, COUNTS_PER_BATCH = 2**25, 2**20
# The second is stored only where frequencies have units of their own.
DESIGN, FREQUENCY_DESIGN = "rate_design.npz", "frequency_design.npz"


@dataclass(frozen=True)
class RateSample:
    design: RateDesign
    # A document for each row of the design.
    stream: TokenStream
    # The numbers of the slices that are tested, and each row's place among them.
    slices: Integers
    slice_of_row: Integers

    @classmethod
    def of(cls, sample: Sample, slices: list[Slice], for_frequencies: bool = False) -> "RateSample":
        documents, tested = _tested(sample, slices)
        stream, design = sample.corpus.stream(documents), read_design(sample, for_frequencies)
        return cls(design, stream, tested, documents["place"].to_numpy())

    def rows(self, part: Part) -> Integers:
        """Its documents, in order of their cells in the first layer."""
        return part.documents(self.stream, self.design.cells_of_row[:, 0])


def store_designs(sample: Sample, slices: list[Slice], frequency_units: Units) -> None:
    """In the sample's folder, as many tasks need them, and millions of documents take seconds."""
    (documents, tested), units = _tested(sample, slices), {DESIGN: sample.units()}
    if not np.array_equal(frequency_units, units[DESIGN]):
        units[FREQUENCY_DESIGN] = frequency_units
    rows, strata, places, sizes = (
        documents[name].to_numpy() for name in ("document", "stratum", "place", "size")
    )
    times = np.array([slices[number].time for number in tested])
    for name, each in units.items():
        design = RateDesign.of(each[rows], strata, places, times, sizes=sizes)
        np.savez(sample.folder / name, **asdict(design))


def read_design(sample: Sample, for_frequencies: bool = False) -> RateDesign:
    has_own = for_frequencies and (sample.folder / FREQUENCY_DESIGN).exists()
    with np.load(sample.folder / (FREQUENCY_DESIGN if has_own else DESIGN)) as stored:
        return RateDesign(**stored)


def items_at_once(design: RateDesign, counts: int) -> int:
    return max(1, counts // design.cells)


def _tested(sample: Sample, slices: list[Slice]) -> tuple[pl.DataFrame, Integers]:
    """The documents outside stray slices, with their slice's `place` among the tested ones."""
    documents = sample.documents()
    numbers = slice_numbers(documents, slices)
    is_tested = ~stray_slices(numbers) & (np.bincount(numbers) > 0)
    documents = documents.with_row_index("document").with_columns(
        place=(is_tested.cumsum() - 1)[numbers], size=pl.col("end") - pl.col("start")
    )
    return documents.filter(is_tested[numbers]), np.flatnonzero(is_tested)
