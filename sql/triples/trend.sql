create macro trend(
    target, from_word, to_word, model := 'main', since := null, until := null
) as table
    with asked as materialized (
        from staging.asked_triple(model, target, from_word, to_word)
    ),

    asked_by_seed as (
        from staging.seed_positions_of('asked') as seeds
        where staging.is_within(seeds.time, since, until)
    ),

    -- Its family is the tracked triples and itself, so a tracked one keeps its q_value.
    family as (
        select *, true as is_asked from staging.trend_tests_of('asked', since, until)
        union all by name
        select tracked.model, tracked.p_value
        from staging.trend_verdicts as tracked
        inner join asked on tracked.model = asked.model
        where
            coalesce(since, until) is not null
            or [tracked.target, tracked.from_word, tracked.to_word]
            != [asked.target, asked.from_word, asked.to_word]
    )

    select
        asked.model, asked.target, asked.from_word, asked.to_word,
        fitted.slope, fitted.slope_sd, fitted.intercept,
        coalesce(fitted.slices_used, 0) as slices_used,
        fitted.toward,
        nullif(concat_ws(
            '; ',
            case
                when fitted.slices_used is null then 'no slice lies in these years'
                else tested.test_note
            end,
            fitted.note, asked.hint
        ), '') as note,
        tested.tested_slope, tested.tested_slope_low, tested.tested_slope_high,
        tested.p_value, tested.q_value, tested.verdict,
        tested.first_slice as since,
        tested.last_slice as until
    from asked
    inner join staging.trend_verdicts_of('family') as tested on tested.is_asked
    left join staging.slopes_of('asked_by_seed') as fitted on true;

comment on macro table trend is  -- noqa: PRS
'The row of coordinate_trends for any triple, over the slices whose middles lie in the years.';
