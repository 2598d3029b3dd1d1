create macro nearest(word, k := 10, model := 'main') as table
    with asked as materialized (
        from staging.asked_triple(model, word, word, word)
    )

    from staging.nearest_of('asked', k);

comment on macro table nearest is  -- noqa: PRS
'The k of the 5,000 most frequent words that are nearest to any word with 30 uses, in each slice.';
