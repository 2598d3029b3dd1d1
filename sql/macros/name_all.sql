-- Words for a note: each once, in order, or NULL if there are none.
create macro staging.name_all(words) as
nullif(array_to_string(list_sort(list_distinct(words)), ', '), '');
