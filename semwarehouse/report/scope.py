"""A view of the warehouse in which the other corpora of its folder do not exist."""

from semwarehouse.database import Database
from semwarehouse.quoting import identifier

# A public view keeps the rows that meet the condition for each of these columns that it has.
CONDITIONS = {
    "model": "model in (from own_models)",
    "model_a": "model_a in (from own_models)",
    "model_b": "model_b in (from own_models)",
    "corpus": "corpus in (select own.corpus from staging.models as own semi join own_models"
    " using (model))",
    "target": "[target, from_word, to_word] not in (from foreign_triples)",
}


def one_corpus(database: Database, model: str) -> Database:
    """Temporary views hide the public ones of the same names, so no query need know of this."""
    scoped = Database(database.source)
    scoped.file = database.file
    for table in ("own_models", "foreign_triples"):
        scoped.select(table, model=model)
    columns = scoped.select("view_columns", database="warehouse")
    for view, names in columns.group_by("table_name").agg("column_name").iter_rows():
        if conditions := [CONDITIONS[name] for name in CONDITIONS if name in names]:
            name, kept = identifier(view), " and ".join(conditions)
            scoped.sql(f"create temp view {name} as from warehouse.main.{name} where {kept}")
    return scoped
