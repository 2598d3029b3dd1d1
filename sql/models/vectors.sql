create view vectors as
select model, seed, word, slice, vector
from staging.vectors;

comment on view vectors is 'One row per model, seed, published word and slice: its aligned vector.';
comment on column vectors.vector is 'Comparable with any other of the same model and seed.';
