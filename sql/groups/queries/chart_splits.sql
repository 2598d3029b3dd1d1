-- Of one pair of groups, or of all if $pair is NULL. The best supported first.
select
    split, group_a, group_b, target, from_word, to_word,
    cosine_from_a, cosine_from_b, cosine_to_a, cosine_to_b,
    difference, difference_low, difference_high, q_value, verdict, trend_difference, trend_q_value,
    coalesce(staging.is_finding(q_value), false) as is_detected,
    coalesce(staging.is_finding(trend_q_value), false) as is_trend_detected
from split_comparisons
where model = $model and coalesce([split, group_a, group_b] = $pair::varchar[], true)
order by split, group_a, group_b, p_value, target, from_word, to_word;
