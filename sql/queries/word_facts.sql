-- One row per ranked word: all of them if $word is NULL.
with largest_steps as (
    select word, slice, previous_slice, q_value
    from change_points
    where model = $model and step > 0 and coalesce(word = $word, true)
    qualify row_number() over (partition by word order by rank) = 1
)

select
    word, drift.rank, drift.score, drift.count, drift.q_value,
    coalesce(drift.q_value < 0.05, false) as holds,
    drift.cosine_drift,
    steps.slice as step_slice,
    steps.previous_slice as step_from,
    coalesce(steps.q_value < 0.05, false) as step_holds,
    stable.score as stability,
    (select count(*) from drift_rankings where model = $model) as ranked
from drift_rankings as drift
left join largest_steps as steps using (word)
left join (from stability where model = $model and k = 10) as stable using (word)
where drift.model = $model and coalesce(word = $word, true)
order by drift.rank;
