"""Finds the vector files among what a user names, and dates each by its name."""

import glob
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.slicing import MAX_SLICES, Slice

YEAR = r"(?:1\d|20)\d\d"
# Not the 1000 of "1000d", which is a size.
PERIOD = re.compile(
    rf"(?<!\d)({YEAR})(?:(s)(?![a-z])|[-_–]({YEAR})|-(0[1-9]|1[0-2]))?(?![\ddk])", re.IGNORECASE
)
MATRIX, WORD_LIST = "-w.npy", "-vocab.pkl"
# The period of a lone file with no year in its name. Its time is 0.
UNDATED = Slice("all", 0, 0)


class Period(NamedTuple):
    slice: Slice
    file: Path

    @property
    def files(self) -> list[Path]:
        return [self.file, *filter(None, [word_list_of(self.file)])]


def word_list_of(file: Path) -> Path | None:
    """HistWords keeps a period's words beside its matrix."""
    is_matrix = file.name.endswith(MATRIX)
    return file.with_name(file.name.removesuffix(MATRIX) + WORD_LIST) if is_matrix else None


def find_periods(sources: Sequence[str | Path]) -> tuple[list[Period], list[Path]]:
    """The periods in order, and the files that were skipped as having no year in their names."""
    periods, skipped = set(), []
    files = dict(found for source in sources for found in _files(source))
    for file, is_named in files.items():
        if slice_ := _slice_of(file, is_named):
            periods.add(Period(slice_, file))
        elif len(files) == 1:
            periods.add(Period(UNDATED, file))
        elif is_named:
            raise SemwarehouseError(
                f"{file.name}: its name gives no year. Name each file after its period, such "
                "as 1990.txt, 1990s.bin or 1990-1994.vec."
            )
        else:
            skipped.append(file)
    ordered = sorted(periods, key=lambda period: (period.slice.span, period.file))
    _require_series(ordered)
    return ordered, skipped


def _files(source: str | Path) -> list[tuple[Path, bool]]:
    """Each with whether the user named it. A file that only goes with another is left to that."""
    path = Path(source).expanduser()
    if path.is_file():
        found = [path]
    elif path.is_dir():
        found = [file for file in path.rglob("*") if not file.name.startswith(".")]
    else:
        found = list(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if not (files := sorted(_main_file(file.absolute()) for file in found if file.is_file())):
        raise SemwarehouseError(
            f"{source}: there is no such file, or no file in it. Check the path."
        )
    return [(file, path.is_file()) for file in dict.fromkeys(files)]


def _main_file(file: Path) -> Path:
    # HistWords' context vectors, and the factors of its SVD.
    for companion in (WORD_LIST, "-c.npy", "-u.npy", "-s.npy", "-v.npy"):
        if file.name.endswith(companion):
            return file.with_name(file.name.removesuffix(companion) + MATRIX)
    # gensim saves a large array beside its model, as MODEL.wv.vectors.npy.
    if file.suffix == ".npy":
        parts = file.name.split(".")
        owners = (file.with_name(".".join(parts[:count])) for count in range(1, len(parts) - 1))
        return next((owner for owner in owners if owner.is_file()), file)
    return file


def _slice_of(file: Path, is_named: bool) -> Slice | None:
    found = set(PERIOD.findall(file.name)) or set(PERIOD.findall(file.parent.name) * is_named)
    if len(found) > 1:
        raise SemwarehouseError(f"{file.name}: its name has more than one year. Rename it.")
    if not found:
        return None
    year, decade, last_year, month = found.pop()
    if month:
        first = int(year) * 12 + int(month) - 1
        return Slice(f"{year}-{month}", first, first + 1)
    first, last = sorted([int(year), int(last_year or year) + 9 * bool(decade)])
    return Slice("-".join(map(str, dict.fromkeys([first, last]))), first * 12, (last + 1) * 12)


def _require_series(periods: list[Period]) -> None:
    if not 1 <= len(periods) <= MAX_SLICES:
        raise SemwarehouseError(
            f"A model has from 1 to {MAX_SLICES:,} periods, and the sources have "
            f"{len(periods):,}. Give one file a period, with its year in its name."
        )
    for early, late in pairwise(periods):
        if early.slice.time == late.slice.time:
            raise SemwarehouseError(
                f"{early.file.name} and {late.file.name} are both for {early.slice.label}. Give "
                "one file a period."
            )
    for file in (file for period in periods for file in period.files):
        if not file.is_file():
            raise SemwarehouseError(
                f"{file} is missing. HistWords' {MATRIX} and {WORD_LIST} files come in pairs."
            )
