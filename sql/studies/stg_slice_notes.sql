-- One row per slice of the named table of words' presence: the words that its figures lack.
create macro staging.slice_notes(presence_name) as table
    select
        slice, time,
        staging.name_all(list(word) filter (is_missing)) as missing,
        list(word) filter (is_missing and side != 0) as missing_ends,
        'no vector for ' || staging.name_all(list(word) filter (lacks_vector and not is_missing))
            as vector_note
    from query_table(presence_name)
    group by slice, time;
