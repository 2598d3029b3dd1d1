create macro positions(target, from_word, to_word, model := 'main') as table
    with asked as materialized (
        from staging.asked_triple(model, target, from_word, to_word)
    ),

    asked_by_seed as (
        from staging.seed_positions_of('asked')
    ),

    asked_axis as materialized (
        from staging.axes_of('asked')
    ),

    asked_tested as (
        from staging.tested_positions_of('asked_axis')
    )

    select
        located.* replace (
            nullif(concat_ws('; ', located.note, asked.hint), '') as note,
            -- The documents of a word that is neither published nor frequent were not counted.
            nullif(located.documents, case when asked.hint is null then -1 else 0 end) as documents
        )
    from staging.positions_of('asked_by_seed', 'asked_tested') as located
    cross join asked
    order by located.time;

comment on macro table positions is  -- noqa: PRS
'The rows of coordinate_positions for any triple, tracked or not.';
