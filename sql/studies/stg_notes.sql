-- Those of a list of notes that are not NULL, as one.
create macro staging.notes(parts) as list_aggr(parts, 'string_agg', '; ');
