select word, rank as place, score, coalesce(staging.is_finding(q_value), false) as is_detected
from drift_rankings
where model = $model and score is not null
order by rank
limit $limit;
