-- Each object of a database, with the word by which DROP knows its kind.
select 'table' as kind, schema_name, table_name as name
from duckdb_tables() where database_name = $database
union
select 'view' as kind, schema_name, view_name as name
from duckdb_views() where database_name = $database and not internal
union
select
    if(function_type = 'macro', 'macro', 'macro table') as kind, schema_name, function_name as name
from duckdb_functions() where database_name = $database and not internal
union
select 'type' as kind, schema_name, type_name as name
from duckdb_types() where database_name = $database and not internal
union
select 'sequence' as kind, schema_name, sequence_name as name
from duckdb_sequences() where database_name = $database
order by all;
