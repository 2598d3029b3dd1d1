-- One row per triple of the named table: the weighted least-squares slope of its tested positions
-- in the slices whose middles lie in the chosen years. NULLs, and a note, where there is no test.
-- A concept pools its words' own slopes, so one word replacing another is no shift.
create macro staging.trend_tests_of(triples_name, first_year, last_year) as table
    with axes as (
        from staging.axes_of(triples_name)
    ),

    targets as (
        select triple, triple.model, unnest(string_split(triple.target, '|')) as word from axes
    ),

    -- Gathered in one list, the words are known to be few, and the scan skips the others.
    found as materialized (
        from staging.context_slices
        where word in (select unnest(list(targets.word)) from targets)
    ),

    slices as (
        select
            triple, word, slice, time, weight, variance, folds, most_folds, scale,
            staging.unpacked(deviation, 10, dimensions) as deviation,
            weight * staging.is_within(time, first_year, last_year)::integer as chosen
        from targets
        inner join found using (model, word)
        where split = ''
        -- Sums are then the same whichever way the rows were stored and joined.
        order by triple, word, time
    ),

    centred as (
        select
            *,
            weight * (time - sum(weight * time) over own / sum(weight) over own) as overall,
            chosen * (time - sum(chosen * time) over own / (sum(chosen) over own + 1e-99)) as within
        from slices
        window own as (partition by triple, word)
    ),

    sums as (
        select
            triple,
            arg_min(slice, time) filter (chosen > 0) as first_slice,
            arg_max(slice, time) filter (chosen > 0) as last_slice,
            list(deviation) as deviations,
            list(within * scale) as coefficients,
            sum(overall * overall / weight) as information,
            sum(within * within / weight) as information_within,
            sum(within * within * variance) / (sum(overall * overall * variance) + 1e-99) as ratio,
            -- The chosen years may have fewer folds than all years do.
            least(
                max(most_folds),
                pow(sum(within * within / folds), 2) / (sum(pow(within, 4) / pow(folds, 3)) + 1e-99)
            ) as most_folds
        from centred
        group by triple
    ),

    -- Only the trend over all years has its folds stored. That over some years has the same errors,
    -- stretched by the ratio that the slices' own variances give.
    slopes as (
        select
            triple, direction, members, squared_length, information, most_folds,
            'trend' as comparison,
            staging.weighted_sum(
                deviations, list_transform(coefficients, lambda part: part / information_within)
            ) as shift,
            sqrt(ratio) * information / information_within as stretch
        from sums
        inner join axes using (triple)
        where information_within > 1e-9
    )

    select
        unnest(triple),  -- noqa: AL03
        estimate, margin, p_value,
        flaw is not null as is_flawed,
        case when p_value is not null then first_slice end as first_slice,
        case when p_value is not null then last_slice end as last_slice,
        staging.test_note(p_value, shortfall, flaw, left_out) as test_note
    from axes
    left join (select triple, first_slice, last_slice from sums) as spans using (triple)
    left join staging.axis_tests_of('slopes') using (triple);
