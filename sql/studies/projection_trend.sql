-- noqa: disable=LT02
create macro projection_trend(
    words, from_words, to_words, since := null, until := null, model := 'main'
) as table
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

    chosen_slices as materialized (
        select slice, time
        from staging.slices
        where slices.model = model and staging.is_within(time, since, until)
    ),

    asked_slopes as materialized (
        from staging.word_slopes(model, 'asked_scores', 'chosen_slices')
    ),

    -- Each word's own slope counts, so one word replacing another is no shift. A word with less
    -- evidence than the list's median counts less.
    asked_members as materialized (
        select slice, number, 1 as term, slope as value, say / sum(say) over () as coefficient
        from (
            select *, information / (information + median(information) over ()) as say
            from (
                select distinct slice, number, slope, information
                from asked_slopes
                where clustering = 1
            ) as slopes
        ) as weighted
    ),

    -- Where nothing moves, an error in the axis moves nothing either.
    no_axis_errors as (
        select 0 as number, false as is_of_words, 0 as part, 0 as error where false
    ),

    tested as (
        select
            sum(coefficient * value) as estimate,
            any_value(variance) as variance,
            any_value(degrees) filter (document_degrees >= 2.999) as degrees,
            count(*) as members
        from asked_members
        inner join staging.list_variances('asked_members', 'asked_slopes', 'no_axis_errors')
            using (slice)
    ),

    word_lines as (
        select word, regr_sxy(projection, time) as products, regr_sxx(projection, time) as squares
        from staging.vector_projections('asked_vectors')
        inner join chosen_slices using (slice)
        group by word
    ),

    described as (
        select
            string_agg(word, '|' order by turn) filter (side = 1) as from_term,
            string_agg(word, '|' order by turn) filter (side = -1) as to_term,
            bool_or(has_uses) as has_uses,
            staging.name_all(list(word) filter (
                case
                    when not has_uses and side = 0 then coalesce(squares, 0) = 0
                    when not has_uses then not has_vector
                    when side = 0 and direction is not null then coefficient is null
                    else number is null
                end
            )) as missing
        from asked_words
        left join (select number, coefficient from asked_members) as members using (number)
        left join word_lines using (word)
        cross join asked_axis
    )

    select
        first_slice, last_slice,
        (select sum(products) / nullif(sum(squares), 0) from word_lines) as slope,
        case when degrees is not null then estimate end as tested_slope,
        tested_slope - staging.t_critical_value(degrees) * sqrt(variance) as tested_slope_low,
        tested_slope + staging.t_critical_value(degrees) * sqrt(variance) as tested_slope_high,
        staging.t_p_value(tested_slope / sqrt(variance), degrees) as p_value,
        case
            when has_uses
                then
                    staging.verdict(
                        case when tested_slope is null then null else p_value end,
                        'toward ' || case when estimate > 0 then from_term else to_term end,
                        'no detectable shift'
                    )
            else 'not tested'
        end as verdict,
        members, missing,
        coalesce(
            case when slices_used < 2 then 'fewer than two slices lie in these years' end,
            asked_axis.note,
            case when degrees is null then 'too few independent documents' end
        ) as note
    from tested, described, asked_axis, (
        select
            min_by(slice, time) as first_slice,
            max_by(slice, time) as last_slice,
            count(*) as slices_used
        from chosen_slices
    ) as span;

comment on macro table projection_trend is  -- noqa: PRS
'Whether a list moved between two ends, in standard deviations of ordinary words a year.';
