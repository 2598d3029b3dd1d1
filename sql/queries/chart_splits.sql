select
    split, group_a, group_b, target, from_word, to_word,
    cosine_from_a, cosine_from_b, cosine_to_a, cosine_to_b,
    difference, difference_low, difference_high, q_value, verdict, trend_difference, trend_q_value,
    coalesce(q_value < 0.05, false) as holds,
    coalesce(trend_q_value < 0.05, false) as trend_holds
from split_comparisons
where model = $model
order by split, group_a, group_b, p_value, target, from_word, to_word;
