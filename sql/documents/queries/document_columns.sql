-- The source's other columns that vary in this model's corpus. Year is counted only so that there
-- is a column to count.
with counts as (
    select count(distinct columns(* exclude ("#model", "#row", id, date, slice, tokens, corpus)))
    from staging.documents
    where "#model" = $model
),

counted as (unpivot counts on columns(*) into name column_name value "values")

select column_name as name, data_type as "type", "values"
from counted
inner join duckdb_columns() using (column_name)
where database_name = current_database() and schema_name = 'staging' and table_name = 'documents'
    and column_name != 'year' and "values" > 1
order by column_index;
