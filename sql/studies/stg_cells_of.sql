-- One row per row of the named table and column of it that `names` has, in lower case: the row's
-- `key_name` column as text, and the cell's `text` and `type`. No name is ever part of a statement.
-- The linter cannot parse a lambda in COLUMNS.
-- noqa: disable=all
create macro staging.cells_of(table_name, key_name, names) as table
    with chosen_columns as (
        select
            coalesce(*columns(lambda title: lower(title) in ('#none', key_name)))::varchar
                as "#key",
            columns(lambda title: title = '#none' or list_contains(names, lower(title)))
        from (select null as "#none", * from query_table(table_name))
    ),

    typed_columns as (
        select
            "#key",
            {
                'text': columns(* exclude ("#key"))::varchar,
                'type': typeof(columns(* exclude ("#key")))
            }
        from chosen_columns
    )

    select "#key" as row_key, lower(name) as name, cell.text, cell.type
    from typed_columns unpivot (cell for name in (columns(* exclude ("#key"))))
    where name != '#none';
