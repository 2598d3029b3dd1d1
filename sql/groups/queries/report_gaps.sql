-- The words that one pair of groups uses most differently, or that each does if $pair is NULL,
-- and the $misses that came nearest to being detected.
with sides as (
    select
        model, split, group_a, group_b, word,
        list(collocate order by rank) filter ("group" = group_a and rank <= 3) as before,
        list(collocate order by rank) filter ("group" = group_b and rank <= 3) as after
    from staging.split_collocates
    group by model, split, group_a, group_b, word
)

select
    split, group_a, group_b, rank, word, size, is_name, count, q_value, driver, driver_detail,
    staging.is_finding(q_value) as is_detected,
    coalesce(before, []) as before,
    coalesce(after, []) as after
from split_rankings
left join sides using (model, split, group_a, group_b, word)
where model = $model and q_value is not null
    and coalesce([split, group_a, group_b] = $pair::varchar[], true)
qualify
    row_number() over (
        partition by split, group_a, group_b, is_detected order by if(is_detected, 0, p_value), rank
    ) <= if(is_detected, $limit, $misses)
order by split, group_a, group_b, not is_detected, if(is_detected, 0, p_value), rank;
