-- One row per term of the named table of shifts: the frequent words whose mean contexts lie most
-- nearly in the shift's direction, and against it. The second table has the words to leave out.
create macro staging.shift_words(model_name, shifts_name, words_name) as table
    with likeness as (
        select
            term, word,
            (list_dot_product(mean::double[], shift) - of_centre) / length as likeness
        from (
            -- A word of a few documents would match a group because those documents are in it.
            select
                word, mean, sqrt(pow(list_distance(mean, centre), 2) + 4 * noise) + 1e-12 as length
            from staging.sampled_words
            inner join staging.context_spaces using (model)
            semi join (from staging.vocabulary where is_neighbor) as pool using (model, word)
            anti join query_table(words_name) using (word)
            where model = model_name
        ) as candidates
        cross join (
            select term, shift, list_dot_product(centre::double[], shift) as of_centre
            from query_table(shifts_name), staging.context_spaces
            where model = model_name
        ) as directions
    )

    select
        term,
        array_to_string(max_by(word, likeness, 5), ', ') as more_like,
        array_to_string(min_by(word, likeness, 5), ', ') as less_like
    from likeness
    group by term;
