-- One row per word of a lexicon, from the named table of its cells: the folded `word`, its mean
-- `score`, and its `number` if it can be a neighbour.
create macro staging.lexicon_of(model_name, cells_name, lexicon_name) as table
    with lexicon_entries as materialized (
        select
            row_key, text,
            staging.fold_term(row_key, keeps_case, letters, folded_letters, ignored, joints)
                as form,
            try_cast(text as double) as score
        from query_table(cells_name), staging.foldings
        where model = model_name and row_key is not null and text is not null
    ),

    lexicon_words as materialized (
        select coalesce(known.word, form) as word, number, avg(score) as score
        from lexicon_entries
        left join (from staging.words where model = model_name) as known using (form)
        left join (from staging.context_vectors where model = model_name) as neighbors
            on known.word = neighbors.word
        where isfinite(score)
        group by coalesce(known.word, form), number
    ),

    lexicon_fault as (
        select
            case
                when not exists (from staging.context_spaces where model = model_name) then null
                when count(*) = 0 then concat(lexicon_name, ' needs the columns word and score.')
                when count(score) < count(*)
                    then
                        concat(
                            'In ',
                            lexicon_name,
                            ', the score of "',
                            min(row_key) filter (score is null),
                            '" is not a number.'
                        )
                when (select count(number) from lexicon_words) = 0
                    then concat('No word of ', lexicon_name, ' occurs in the corpus.')
            end as message
        from lexicon_entries
    )

    select word, number, score
    from lexicon_fault
    left join lexicon_words on true
    where case when message is null then score is not null else error(message) end;
