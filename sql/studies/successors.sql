create macro successors(word, from_year, to_year, k := 10, model := 'main') as table
    with asked_words as materialized (
        from staging.study_words(model, ['word'], [staging.term_text(word)], [0], false)
    ),

    asked_eras as materialized (from staging.eras(model, from_year::integer, to_year::integer))

    select
        row_number() over (order by found.similarity desc, found.word asc)::integer as rank,
        found.word, similarity, earlier_similarity, growth, missing
    from (
        select staging.name_all(list(asked_words.word)) as missing
        from asked_words
        where number is null and not has_vector
    ) as lacking
    cross join staging.successors_of(model, 'asked_words', 'asked_eras') as found
    qualify rank <= k
    order by rank;

comment on macro table successors is  -- noqa: PRS
'The words that came to be used in to_year as this word was in from_year.';
