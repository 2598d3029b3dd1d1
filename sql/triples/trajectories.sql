create view trajectories as
select model, target, from_word, to_word, word, slice, slices.time, x, y
from staging.trajectories
inner join staging.slices using (model, slice);

comment on view trajectories is
'One row per model, tracked triple, word of it and slice: a point in the triple''s own PCA plane.';
comment on column trajectories.x is 'The first principal component of the unit vectors.';
comment on column trajectories.y is 'The second.';
