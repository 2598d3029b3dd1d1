-- Words for a note: each once, in order, or NULL if there are none.
create macro staging.name_all(words) as
list_aggr(list_sort(list_distinct(words)), 'string_agg', ', ');
