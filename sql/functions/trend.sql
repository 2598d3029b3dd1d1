create macro trend(target, from_word, to_word, model := 'main') as table
    with asked as materialized (
        from staging.asked_triple(model, target, from_word, to_word)
    ),

    asked_by_seed as (
        from staging.seed_positions_of('asked')
    )

    select
        fitted.* replace (nullif(concat_ws('; ', fitted.note, asked.hint), '') as note),
        tested.*
    from staging.slopes_of('asked_by_seed') as fitted
    cross join staging.asked_verdict_of('asked') as tested
    cross join asked;

comment on macro table trend is  -- noqa: PRS
'The row of coordinate_trends for any triple, tracked or not.';
