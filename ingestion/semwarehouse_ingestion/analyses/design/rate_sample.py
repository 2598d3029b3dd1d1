"""The sample's documents, laid out for the test of rates."""

from dataclasses import dataclass

import numpy as np

from semwarehouse_ingestion.analyses.contexts.grid import stray_slices
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.engine.scans import Part
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.rate_design import RateDesign
from semwarehouse_ingestion.stats.units import Units

# A task's counts, by item and cell, and how many of them are tested in one call.
COUNTS_PER_TASK, COUNTS_PER_BATCH = 2**25, 2**20


@dataclass(frozen=True)
class RateSample:
    design: RateDesign
    # A document for each row of the design.
    stream: TokenStream
    # The numbers of the slices that are tested, and each row's place among them.
    slices: Integers
    slice_of_row: Integers

    @classmethod
    def of(cls, sample: Sample, slices: list[Slice], units: Units | None = None) -> "RateSample":
        """`units` stand in for the sample's own."""
        documents = sample.documents()
        numbers = slice_numbers(documents, slices)
        is_tested = ~stray_slices(numbers)[numbers]
        documents = documents.filter(is_tested)
        tested, places = np.unique(numbers[is_tested], return_inverse=True)
        stream = sample.corpus.stream(documents)
        design = RateDesign.of(
            (sample.units() if units is None else units)[is_tested],
            documents["stratum"].to_numpy(),
            places,
            np.array([slices[number].time for number in tested]),
            sizes=stream.ends - stream.starts,
        )
        return cls(design, stream, tested, places)

    def rows(self, part: Part) -> Integers:
        """Its documents, in order of their cells in the first layer."""
        return part.documents(self.stream, self.design.cells_of_row[:, 0])

    def items_at_once(self, counts: int) -> int:
        return max(1, counts // self.design.cells)
