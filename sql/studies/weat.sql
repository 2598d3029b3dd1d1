-- noqa: disable=LT02
create macro weat(x, y, a, b, model := 'main') as table
    with asked_words as materialized (
        from staging.study_words(
            model, ['x', 'y', 'a', 'b'],
            [
                staging.term_text(x), staging.term_text(y),
                staging.term_text(a), staging.term_text(b)
            ],
            [0, 0, 1, -1], false
        )
    ),

    asked_uses as materialized (from staging.uses_of(model, 'asked_words')),

    asked_axis as materialized (from staging.study_axis(model, 'asked_words', 'asked_uses')),

    asked_scales as materialized (from staging.word_scales(model, 'asked_words', 'asked_axis')),

    asked_scores as (
        from staging.standard_scores(
            model, 'asked_words', 'asked_uses', 'asked_axis', 'asked_scales'
        )
    ),

    asked_vectors as materialized (from staging.unit_vectors(model, 'asked_words')),

    asked_means as materialized (from staging.slice_means_of(model, 'asked_scores')),

    asked_axis_errors as materialized (
        from staging.axis_errors(model, 'asked_words', 'asked_axis', 'asked_scales')
    ),

    asked_present as (
        select distinct number, slice
        from asked_uses
        inner join staging.folds_of(model) using (document)
    ),

    asked_presence as materialized (
        from staging.word_presence(model, 'asked_words', 'asked_present', 'asked_vectors', true)
    ),

    asked_projections as materialized (from staging.vector_projections('asked_vectors')),

    published as (
        select
            slice,
            (avg(projection) filter (term = 1) - avg(projection) filter (term = 2))
            / nullif(stddev_samp(projection), 0) as effect_size
        from asked_projections
        group by slice
    ),

    asked_members as materialized (
        select * replace (case when term = 1 then coefficient else -coefficient end as coefficient)
        from staging.list_members('asked_words', 'asked_scales', 'asked_means')
        qualify count(distinct term) over (partition by slice) = 2
    ),

    -- The spread within lists is that of the words' overall scores. A slice's own would grow with
    -- its noise, and shrink the effect in small slices.
    spreads as (
        select
            sum(squares) / (sum(size) - 1) as within,
            product(size) / sum(size) / (sum(size) - 1) as balance,
            sum(size) as size
        from (
            select count(*) as size, count(*) * var_pop(overall) as squares
            from asked_words
            inner join asked_scales using (number)
            where side = 0
            group by term
        ) as terms
    ),

    differences as (
        select
            slice,
            sum(coefficient * value) as difference,
            any_value(staging.list_margin(variance, degrees, document_degrees)) as plain_margin
        from asked_members
        inner join staging.list_variances('asked_members', 'asked_means', 'asked_axis_errors')
            using (slice)
        group by slice
    ),

    tested as (
        select
            slice, difference, margin,
            list_transform(
                [difference, difference - margin, difference + margin],
                lambda gap: gap / sqrt(within + balance * gap * gap)
            ) as effects
        from (
            select
                *,
                -- The spread is uncertain too, which matters more the larger the effect.
                sqrt(
                    pow(plain_margin, 2)
                    + 1.92 * greatest(pow(difference, 2) - pow(plain_margin, 2), 0) / (size - 2)
                ) as margin
            from differences, spreads
            where size > 2
        ) as widened
    )

    select
        slice, time, effect_size, p_value,
        effects[1] as tested_effect_size,
        effects[2] as tested_effect_size_low,
        effects[3] as tested_effect_size_high,
        missing,
        staging.notes([
            asked_axis.note,
            (select 'not tested: x and y need three words' from spreads where size = 2),
            staging.interval_note(difference, margin), vector_note
        ]) as note
    from staging.slice_notes('asked_presence')
    left join published using (slice)
    left join staging.permutation_p_values('asked_projections') using (slice)
    left join tested using (slice)
    cross join asked_axis
    order by time;

comment on macro table weat is  -- noqa: PRS
'Whether x lies nearer a, and y nearer b, in each slice: the test of Caliskan and others (2017).';
