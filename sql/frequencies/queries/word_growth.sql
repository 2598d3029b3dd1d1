select word, verdict, shape, q_value, growth, growth_low, growth_high, taken_up, used_until
from frequency_trends
where model = $model and word = coalesce($word, word);
