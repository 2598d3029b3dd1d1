select * from drift_rankings
where model = $model
order by rank
limit $limit;
