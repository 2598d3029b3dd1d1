"""The sample's documents, laid out for the test of rates."""

from dataclasses import dataclass

import numpy as np

from semwarehouse_ingestion.analyses.contexts.grid import stray_slices
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.records import TokenStream
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.rate_design import RateDesign

# A task's counts, by item and cell, and the part of them that stays in the processor's cache.
COUNTS_PER_TASK, COUNTS_PER_BATCH = 2**25, 2**18


@dataclass(frozen=True)
class RateSample:
    design: RateDesign
    # A document for each row of the design.
    stream: TokenStream

    @classmethod
    def of(cls, sample: Sample, slices: list[Slice]) -> "RateSample":
        documents = sample.documents()
        numbers = slice_numbers(documents, slices)
        is_tested = ~stray_slices(numbers)[numbers]
        documents = documents.filter(is_tested)
        tested, places = np.unique(numbers[is_tested], return_inverse=True)
        design = RateDesign.of(
            documents["unit"].to_numpy(),
            documents["stratum"].to_numpy(),
            places,
            np.array([slices[number].time for number in tested]),
        )
        return cls(design, sample.corpus.stream(documents))

    def items_at_once(self, counts: int) -> int:
        return max(1, counts // self.design.cells)
