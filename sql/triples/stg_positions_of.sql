-- One row per triple and slice, from the named tables of seed positions and of tested positions.
create macro staging.positions_of(seed_positions_name, tested_positions_name) as table
    with over_seeds as (
        select
            model, target, from_word, to_word, slice, time,
            avg(cosine_from) as cosine_from,
            avg(cosine_to) as cosine_to,
            avg(position) as position,
            stddev_samp(position) as position_sd,
            count(cosine_from + cosine_to) as seeds,
            count(position) as defined_seeds,
            staging.name_all(any_value(missing)) as missing
        from query_table(seed_positions_name)
        group by all
    )

    select
        model, target, from_word, to_word, slice, time, cosine_from, cosine_to,
        case when cosine_from > 0 and cosine_to > 0 then position end as position,
        case when cosine_from > 0 and cosine_to > 0 then position_sd end as position_sd,
        nullif(concat_ws(
            '; ',
            'not tested: ' || flaw,
            'no vector for ' || missing || ' in this slice',
            case
                when defined_seeds < seeds
                    then
                        format(
                            'a cosine is at or below zero in {} of {} seeds',
                            seeds - defined_seeds, seeds
                        )
            end
        ), '') as note,
        tested_position, tested_position_low, tested_position_high,
        case when has_text is not false then coalesce(documents, 0) end as documents
    from over_seeds
    inner join (select model, has_text from staging.models) as models using (model)
    left join (from query_table(tested_positions_name) where split = '') as tested
        using (model, target, from_word, to_word, slice);
