-- noqa: disable=LT02
create macro angles(from_1, to_1, from_2, to_2, model := 'main') as table
    with asked_words as materialized (
        from staging.study_words(
            model, ['from_1', 'to_1', 'from_2', 'to_2'],
            [
                staging.term_text(from_1), staging.term_text(to_1),
                staging.term_text(from_2), staging.term_text(to_2)
            ],
            [1, -1, 1, -1], false
        )
    ),

    all_uses as (from staging.uses_of(model, 'asked_words')),

    asked_uses as (from staging.thinned(model, 'all_uses', 20000)),

    all_contexts as (from staging.contexts_of(model, 'asked_uses')),

    -- A word that one fold has to itself in a slice cannot show its noise there.
    asked_contexts as materialized (
        from staging.controlled_contexts(model, 'all_contexts')
        qualify count(distinct folds[1]) over (partition by number, slice) > 1
    ),

    asked_vectors as materialized (from staging.unit_vectors(model, 'asked_words')),

    asked_presence as (
        from staging.word_presence(model, 'asked_words', 'asked_contexts', 'asked_vectors', false)
    ),

    published as (
        select slice, avg(staging.angle(cosine)) as angle
        from (
            select slice, staging.cosine(first(direction), last(direction)) as cosine
            from staging.vector_axes('asked_vectors')
            group by slice, seed
            having count(*) = 2
        ) as cosines
        group by slice
    )

    select
        slice, time, angle,
        staging.angle(cosine) as tested_angle,
        staging.angle(cos(radians(tested_angle)) + margin) as tested_angle_low,
        staging.angle(cos(radians(tested_angle)) - margin) as tested_angle_high,
        missing,
        staging.notes([
            case
                when not (select bool_or(has_uses) from asked_words)
                    then 'not tested: the model has no text'
                when cosine is null
                    then 'not tested: the slice has too few uses to tell the ends apart'
            end,
            staging.interval_note(cosine, margin), vector_note
        ]) as note
    from staging.slice_notes('asked_presence')
    left join published using (slice)
    left join staging.axis_cosines('asked_words', 'asked_contexts') using (slice)
    order by time;

comment on macro table angles is  -- noqa: PRS
'The angle between two axes in each slice, in degrees. Under 90, from_1 goes with from_2.';
