create view change_points as
select model, word, slice, time, previous_slice, step, rank, p_value, q_value, euclidean_step
from staging.step_scores
order by model, rank;

comment on view change_points is 'One row per model, ranked word and slice: its step into it.';
comment on column change_points.previous_slice is 'The last slice before it with a vector.';
comment on column change_points.step is
'The size of the shift in its contexts from just before this slice, less noise.';
comment on column change_points.rank is '1 is the model''s largest step, of any word.';
comment on column change_points.p_value is 'For no step. NULL if too few documents have the word.';
comment on column change_points.q_value is 'Benjamini-Hochberg, over all of the model''s steps.';
comment on column change_points.euclidean_step is 'Distance from previous_slice, mean over seeds.';
