-- One row per model, split, pair of groups and tracked triple: its two tests side by side.
create table staging.group_differences as
select
    model, split, group_a, group_b, target, from_word, to_word,
    level.estimate as difference,
    level.estimate - level.margin as difference_low,
    level.estimate + level.margin as difference_high,
    level.p_value,
    level.q_value,
    case when level.estimate < 0 then group_a else group_b end as nearer,
    case
        when flaw is not null then 'not tested'
        else
            staging.verdict(
                level.q_value, nearer || ' is nearer ' || to_word, 'no detectable difference'
            )
    end as verdict,
    slope.estimate as trend_difference,
    slope.p_value as trend_p_value,
    slope.q_value as trend_q_value,
    staging.test_note(level.p_value, shortfall, flaw, left_out) as note
from staging.group_pairs
inner join (select triple.*, shortfall, flaw, left_out from staging.tracked_axes) as axes
    using (model)
left join (from staging.group_tests where measure = 'level') as level
    using (model, split, group_a, group_b, target, from_word, to_word)
left join (from staging.group_tests where measure = 'trend') as slope
    using (model, split, group_a, group_b, target, from_word, to_word)
order by all;
