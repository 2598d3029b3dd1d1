select table_name, column_name, data_type, columns.comment, views.comment as view_comment
from duckdb_columns() as columns
inner join duckdb_views() as views on columns.table_oid = views.view_oid
where columns.database_name = $database and columns.schema_name = 'main'
    and views.database_name = $database
order by table_name, column_index;
