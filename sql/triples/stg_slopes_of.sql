-- One row per triple, from the named table of seed positions: the paper's trend. Each seed's line
-- is fitted on the slices where it has a position, and the lines are averaged.
create macro staging.slopes_of(seed_positions_name) as table
    with by_seed as (
        select
            model, target, from_word, to_word, seed,
            shift_slope(position, time) as slope,
            regr_intercept(position, time) as intercept,
            list(slice) filter (position is not null) as used,
            count(*) as slices,
            bool_or(cosine_from <= 0 or cosine_to <= 0) as has_low_cosine,
            flatten(list(missing)) as missing
        from query_table(seed_positions_name)
        group by all
    ),

    over_seeds as (
        select
            model, target, from_word, to_word,
            avg(slope) as slope,
            stddev_samp(slope) as slope_sd,
            avg(intercept) filter (slope is not null) as intercept,
            coalesce(len(list_distinct(flatten(list(used) filter (slope is not null)))), 0)
                as slices_used,
            any_value(slices) as slices,
            bool_or(has_low_cosine) as has_low_cosine,
            staging.name_all(any_value(missing)) as missing
        from by_seed
        group by all
    )

    select
        model, target, from_word, to_word, slope, slope_sd, intercept, slices_used,
        case when slope < 0 then to_word when slope > 0 then from_word end as toward,
        nullif(concat_ws(
            '; ',
            case
                when slope is null then 'fewer than two slices have a position'
                when slices_used < slices then format('{} of {} slices used', slices_used, slices)
            end,
            'no vector for ' || missing || ' in some or all slices',
            case
                when has_low_cosine then 'positions with a cosine at or below zero are left out'
            end
        ), '') as note
    from over_seeds;
