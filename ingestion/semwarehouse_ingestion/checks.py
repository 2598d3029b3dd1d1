"""Refusals of an option's value, worded alike wherever the option is read."""

from collections.abc import Sequence
from numbers import Integral

from semwarehouse_ingestion.errors import SemwarehouseError


def choice(flag: str, value: str, choices: Sequence[str]) -> str:
    if value not in choices:
        raise SemwarehouseError(f"{flag} {value!r} is unknown. Use one of: {', '.join(choices)}.")
    return value


def whole_number(flag: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise SemwarehouseError(
            f"{flag} must be a whole number from {low} to {high:,}, not {value!r}."
        )
    return int(value)
