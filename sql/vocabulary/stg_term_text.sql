-- A term may be given as a list of words.
create macro staging.term_text(term) as
coalesce(
    case
        when suffix(typeof(term), ']') then list_aggr(term::varchar[], 'string_agg', '|')
        else term::varchar
    end,
    ''
);
