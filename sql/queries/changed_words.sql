select word from drift_rankings
where model = $model and q_value < 0.05
order by rank
limit $limit;
