"""False alarms of the test of rates, and its intervals' coverage, on simulated shares."""

from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.stats.rate_design import RateDesign
from semwarehouse_ingestion.stats.rate_intervals import change_interval, rate_intervals
from semwarehouse_ingestion.stats.rates import end_periods, rate_change

YEARS = 10
TIMES = np.arange(YEARS) + 2001.5
DESIGNS = ("documents", "one unit a slice", "strata", "crossed")
RISE = np.linspace(0.6, 1.4, YEARS)


class Shares(NamedTuple):
    """Rows are documents. `hits` is [item, row], and `truth` is [year]."""

    units: np.ndarray
    strata: np.ndarray
    years: np.ndarray
    hits: np.ndarray
    trials: np.ndarray
    truth: np.ndarray

    def totals(self, clusterings=slice(None)) -> tuple[RateDesign, np.ndarray, np.ndarray]:
        units = self.units[:, clusterings]
        design = RateDesign.of(units, self.strata, self.years, TIMES, sizes=self.trials)
        return design, design.totals(self.hits), design.totals(self.trials)


def simulate(design: str, effect: np.ndarray, items: int, seed: int, rows: int = 1000) -> Shares:
    """Each unit has a habit, which multiplies its share by 0.4 to 1.6."""
    rng = np.random.default_rng(seed)
    years, units = rng.integers(YEARS, size=rows), np.arange(rows)[:, None]
    strata, trials = np.zeros(rows, int), rng.integers(1, 30, rows)
    if design == "one unit a slice":
        units = years[:, None]
    if design == "crossed":
        units = rng.integers(60, size=(rows, 2))
        years = rng.random((60, 2))[units, [0, 1]].sum(axis=1).argsort().argsort() * YEARS // rows
    if design == "strata":
        strata = ((years / YEARS + rng.normal(0, 0.12, rows)).clip(0, 0.99) * 4).astype(int)
    levels = np.array([0.25, 0.1, 0.2, 0.05])[strata]
    shares = levels * effect[years]
    for unit in units.T:
        shares = shares * rng.uniform(0.4, 1.6, (items, rows))[:, unit]
    truth = np.average(levels, weights=trials) * effect
    return Shares(units, strata, years, rng.binomial(trials, shares), trials, truth)


def coverage(shares: Shares) -> tuple[float, float, float]:
    """Of the intervals of each year's rate, of the ends' difference, and of their ratio."""
    totals, sizes = shares.totals(), np.bincount(shares.years, shares.trials)
    rates, change = rate_intervals(*totals), change_interval(*totals)
    first, last = (
        np.average(shares.truth[end], weights=sizes[end])
        for end in end_periods(totals[0], totals[2])
    )
    return (
        ((rates.low <= shares.truth) & (shares.truth <= rates.high)).mean(),
        ((change.difference_low <= last - first) & (last - first <= change.difference_high)).mean(),
        ((change.ratio_low <= last / first) & (last / first <= change.ratio_high)).mean(),
    )


def false_alarms(shares: Shares) -> tuple[float, float]:
    """The share at p < 0.05, and that by the larger of the clusterings' own p-values."""
    alone = [rate_change(*shares.totals([k])).p_value for k in range(shares.units.shape[1])]
    joint = rate_change(*shares.totals()).p_value
    return (joint < 0.05).mean(), (np.max(alone, axis=0) < 0.05).mean()


def main() -> None:
    print("| Design | p < 0.05 | By the larger p-value | Rate covered | Difference | Ratio |")
    for design in DESIGNS:
        figures = [
            false_alarms(simulate(design, np.ones(YEARS), 1000, seed))
            + coverage(simulate(design, RISE, 300, seed))
            for seed in range(3)
        ]
        print(f"| {design} | " + " | ".join(f"{x:.1%}" for x in np.mean(figures, axis=0)) + " |")


if __name__ == "__main__":
    main()
