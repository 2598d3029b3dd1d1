-- Each object of a database, with the word by which DROP knows its kind. The mark changes if a
-- user alters or replaces the object, and unlike its SQL it reads alike in every DuckDB.
select 'table' as kind, schema_name, table_name as name, column_count::varchar as mark
from duckdb_tables()
where database_name = $database
union
select 'view' as kind, schema_name, view_name as name, comment as mark
from duckdb_views()
where database_name = $database and not internal
union
select
    if(function_type = 'macro', 'macro', 'macro table') as kind,
    schema_name,
    function_name as name,
    comment as mark
from duckdb_functions()
where database_name = $database and not internal
union
select 'type' as kind, schema_name, type_name as name, '' as mark
from duckdb_types()
where database_name = $database and not internal
union
select 'sequence' as kind, schema_name, sequence_name as name, '' as mark
from duckdb_sequences()
where database_name = $database
order by all;
