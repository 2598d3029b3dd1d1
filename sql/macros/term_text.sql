-- A term may be given as a list of words.
create macro staging.term_text(term) as
coalesce(
    if(suffix(typeof(term), ']'), list_aggr(term::varchar[], 'string_agg', '|'), term::varchar), ''
);
