select word, verdict, shape, q_value
from frequency_trends
where model = $model and word = coalesce($word, word);
