select
    word, slice, time, previous_slice, step, steps.rank, count, is_name, steps.q_value,
    coalesce(staging.is_finding(steps.q_value), false) as is_detected
from change_points as steps
inner join drift_rankings using (model, word)
where model = $model and step > 0
order by steps.rank
limit $limit;
