select word, rank as place, score, coalesce(q_value < 0.05, false) as holds
from drift_rankings
where model = $model and score is not null
order by rank
limit $limit;
