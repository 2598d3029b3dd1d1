create macro nearest(word, k := 10, model := 'main') as table
    with asked as materialized (
        from staging.asked_triple(model, word, word, word)
    )

    from staging.nearest_of('asked', k);

comment on macro table nearest is  -- noqa: PRS
'The k nearest of the 5,000 most frequent words to any published word, in each slice.';
