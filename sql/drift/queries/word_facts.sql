-- One row per ranked word, with its largest step: all of them if $word is NULL.
with largest_steps as (
    select word, slice, time, previous_slice, q_value
    from change_points
    where model = $model and step > 0 and word = coalesce($word, word)
    qualify row_number() over (partition by word order by rank) = 1
)

select
    word, drift.rank, drift.score, drift.size, drift.is_name, drift.count, drift.q_value,
    coalesce(staging.is_finding(drift.q_value), false) as is_detected,
    is_detected and coalesce(drift.size != 'slight', true) as is_notable,
    drift.timing, drift.driver, drift.driver_detail,
    slices.time as change_time,
    steps.slice as step_slice,
    steps.time as step_time,
    steps.previous_slice as step_from,
    coalesce(staging.is_finding(steps.q_value), false) as is_step_detected,
    stable.score as stability,
    suggested.from_word,
    suggested.to_word,
    (select count(*) from drift_rankings where model = $model) as ranked
from drift_rankings as drift
left join slices on drift.model = slices.model and drift.change_slice = slices.slice
left join largest_steps as steps using (word)
left join (from stability where model = $model and k = 10) as stable using (word)
left join (from staging.suggested_triples where model = $model) as suggested using (word)
where drift.model = $model and word = coalesce($word, word)
order by drift.rank;
