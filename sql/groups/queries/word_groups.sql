-- The pairs of groups that differ most in a word's use, or every word's if $word is NULL, with the
-- words that stand beside it more in each.
with sides as (
    select
        split, group_a, group_b, word,
        list(collocate order by rank) filter ("group" = group_a) as words_a,
        list(collocate order by rank) filter ("group" = group_b) as words_b
    from staging.split_collocates
    where model = $model and word = coalesce($word, word)
    group by split, group_a, group_b, word
)

select
    word, split, group_a, group_b, size, q_value, driver, driver_detail,
    coalesce(staging.is_finding(q_value), false) as is_detected,
    coalesce(words_a, []) as words_a,
    coalesce(words_b, []) as words_b
from split_rankings
left join sides using (split, group_a, group_b, word)
where model = $model and word = coalesce($word, word) and q_value is not null
qualify
    row_number() over (partition by word, split order by not is_detected, rank, group_a, group_b)
    <= if(is_detected, 3, 1)
order by word, split, rank, group_a, group_b;
