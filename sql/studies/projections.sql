-- noqa: disable=LT02
create macro projections(words, from_words, to_words, model := 'main') as table
    with asked_words as materialized (
        from staging.study_words(
            model, ['words', 'from_words', 'to_words'],
            [
                staging.term_text(words), staging.term_text(from_words),
                staging.term_text(to_words)
            ],
            [0, 1, -1], false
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

    asked_members as materialized (
        from staging.list_members('asked_words', 'asked_scales', 'asked_means')
    ),

    word_errors as (
        select *, { 'number': number, 'slice': slice } as subject from asked_means
    ),

    word_figures as (
        select
            number, slice, documents,
            mean as estimate,
            staging.margin(variance + axis_variance, degrees) as margin
        from (
            select distinct subject, number, slice, documents, mean
            from word_errors
            where clustering = 1
        ) as means
        inner join staging.variances_of('word_errors') using (subject)
        inner join (
            select number, sum(error * error) as axis_variance
            from asked_axis_errors
            where not is_of_words
            group by number
        ) as of_axis using (number)
    ),

    list_figures as (
        select
            slice,
            avg(value) as estimate,
            any_value(staging.list_margin(variance, degrees, document_degrees)) as margin
        from asked_members
        inner join staging.list_variances('asked_members', 'asked_means', 'asked_axis_errors')
            using (slice)
        group by slice
    ),

    by_word as materialized (
        from asked_presence
        left join word_figures using (number, slice)
        left join staging.vector_projections('asked_vectors') using (term, word, slice)
        where side = 0
    ),

    all_rows as (
        select
            slice, time, turn, word, projection, estimate, margin, documents,
            staging.name_all(missing_ends || [case when is_missing then word end]) as missing,
            case when projection is null and not is_missing then 'a vector is lacking' end
                as vector_note
        from by_word
        inner join staging.slice_notes('asked_presence') using (slice, time)
        union all by name
        select slice, time, projection, estimate, margin, missing, vector_note
        from (
            select slice, avg(projection) as projection
            from by_word
            group by slice
        ) as published
        inner join staging.slice_notes('asked_presence') using (slice)
        left join list_figures using (slice)
    )

    select
        slice, time, word, projection,
        estimate as tested_projection,
        estimate - margin as tested_projection_low,
        estimate + margin as tested_projection_high,
        documents,
        missing,
        staging.notes([asked_axis.note, staging.interval_note(estimate, margin), vector_note])
            as note
    from all_rows, asked_axis
    order by time, turn nulls first;

comment on macro table projections is  -- noqa: PRS
'Where each word, and the list as a whole (word is NULL), lies between two ends in each slice.';
