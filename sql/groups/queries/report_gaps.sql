-- The words that one pair of groups uses most differently, or that each does if $pair is NULL.
with sides as (
    select
        model, split, group_a, group_b, word,
        list(collocate order by rank) filter ("group" = group_a and rank <= 3) as before,
        list(collocate order by rank) filter ("group" = group_b and rank <= 3) as after
    from staging.split_collocates
    group by model, split, group_a, group_b, word
)

select
    split, group_a, group_b, rank, word, size, is_name, count, q_value,
    coalesce(before, []) as before,
    coalesce(after, []) as after
from split_rankings
left join sides using (model, split, group_a, group_b, word)
where model = $model and staging.is_finding(q_value) and rank <= $limit
    and coalesce([split, group_a, group_b] = $pair::varchar[], true)
order by split, group_a, group_b, rank;
