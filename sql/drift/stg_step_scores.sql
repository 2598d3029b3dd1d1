-- One row per row of raw_steps. Each model's steps are one family.
create table staging.step_scores as
with scored as (
    select
        model, word, slice, time, previous_slice, euclidean_step, p_value,
        score as step,
        model as family
    from staging.raw_steps
    left join staging.step_sizes using (model, word, slice)
)

select
    *,
    row_number() over (partition by model order by step desc nulls last, word asc, time asc) as rank
from staging.q_values_of('scored')
order by model, word, time;
