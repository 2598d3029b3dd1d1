-- One row per word of the named table and slice. It `is_missing` from the tested figure if the
-- second table lacks its number there, or, for imported vectors, from the published one. An axis
-- that is pooled over the slices has all of its sampled words in each.
create macro staging.word_presence(model_name, words_name, present_name, vectors_name, is_pooled)
as table
    select
        slice, time, term, turn, side, word, number,
        vectors.word is null as lacks_vector,
        case
            when not has_uses then lacks_vector
            when side != 0 and is_pooled then number is null
            else present.number is null
        end as is_missing
    from query_table(words_name)
    cross join (select slice, time from staging.slices where model = model_name) as all_slices
    left join (select distinct number, slice from query_table(present_name)) as present
        using (number, slice)
    left join (select distinct word, slice from query_table(vectors_name)) as vectors
        using (word, slice);
