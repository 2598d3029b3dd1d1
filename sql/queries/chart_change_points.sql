select
    word, slice, time, previous_slice, step, rank, q_value,
    coalesce(q_value < 0.05, false) as holds
from change_points
where model = $model and step > 0
order by rank
limit $limit;
