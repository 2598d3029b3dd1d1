create view change_points as
select
    model, word, slice, time, previous_slice,
    euclidean_step as step,
    row_number() over (partition by model order by euclidean_step desc, word, time) as rank,
    euclidean_step
from staging.raw_steps;

comment on view change_points is 'One row per model, ranked word and slice: its step into it.';
comment on column change_points.previous_slice is 'The last slice before it with a vector.';
comment on column change_points.step is 'The Euclidean step.';
comment on column change_points.rank is '1 is the largest step.';
comment on column change_points.euclidean_step is 'Distance from previous_slice, mean over seeds.';
