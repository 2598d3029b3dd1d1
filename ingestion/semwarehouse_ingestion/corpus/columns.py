"""The source's other columns travel as JSON text, which every format can give. This types them."""

import re
from collections.abc import Collection

import polars as pl

BYTES_PER_BATCH = 2**23
BOOLEAN = r"^(true|false)$"
# No leading zeros and no more digits than the type holds: a postcode or a long id stays text.
INTEGER = r"^(0|-?[1-9][0-9]{0,17})$"
DECIMAL = r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e[-+][0-9]{2})?$"
# The first columns of the documents view.
OUR_COLUMNS = ("id", "date", "year", "slice", "tokens", "corpus")


def public_names(names: list[str], taken: Collection[str] = OUR_COLUMNS) -> list[str]:
    """A column of the source that is called as one of ours gets a prefix."""

    def free(name: str) -> str:
        prefixed = name
        while prefixed in taken or (prefixed != name and prefixed in names):
            prefixed = f"source_{prefixed}"
        return prefixed

    return list(map(free, names))


def text_columns(fields: pl.Series, names: list[str]) -> pl.DataFrame:
    """A few documents at a time, as the parser takes many times the room of its input."""
    schema, ends = dict.fromkeys(names, pl.String), fields.str.len_bytes().cast(pl.Int64).cum_sum()
    if not names or fields.is_empty():
        return pl.DataFrame(schema=schema)
    batches = fields.to_frame("fields").with_columns(batch=ends // BYTES_PER_BATCH)
    lines = (batch["fields"].str.join("\n") for batch in batches.partition_by("batch"))
    frames = (pl.read_ndjson(text.cast(pl.Binary).item(), schema=schema) for text in lines)
    return pl.concat(frame.rechunk() for frame in frames)


def typed_columns(texts: pl.DataFrame) -> list[pl.Series]:
    # polars would read a name such as "*" as a pattern.
    return [typed(values.alias("values").rechunk()).alias(values.name) for values in texts]


def typed(values: pl.Series) -> pl.Series:
    present = values.drop_nulls()

    def all_match(pattern: str) -> bool:
        """The first value rules most types out."""
        return bool(
            len(present) and re.match(pattern, present[0]) and present.str.contains(pattern).all()
        )

    if all_match(BOOLEAN):
        return values == "true"
    if all_match(INTEGER):
        return values.cast(pl.Int64)
    return values.cast(pl.Float64) if all_match(DECIMAL) else values
