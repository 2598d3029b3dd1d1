"""The source's other columns travel as JSON text, which every format can give. This types them."""

from collections.abc import Collection

import polars as pl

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


def typed_columns(fields: pl.Series, names: list[str]) -> list[pl.Series]:
    if not names:
        return []
    decoded = fields.str.json_decode(pl.Struct(dict.fromkeys(names, pl.String))).struct.unnest()
    # polars would read a name such as "*" as a pattern.
    return [typed(values.alias("values")).alias(values.name) for values in decoded]


def typed(values: pl.Series) -> pl.Series:
    present = values.drop_nulls()
    if present.is_empty():
        return values
    if present.is_in(["true", "false"]).all():
        return values == "true"
    if present.str.contains(INTEGER).all():
        return values.cast(pl.Int64)
    return values.cast(pl.Float64) if present.str.contains(DECIMAL).all() else values
