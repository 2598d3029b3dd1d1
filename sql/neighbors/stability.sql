create view stability as
select model, word, k, score, slices
from staging.stability;

comment on view stability is
'One row per model, word and k: how well the word keeps its nearest neighbours.';
comment on column stability.score is
'The mean share of slices that hold each of its k most lasting neighbours. 1 is no change.';
comment on column stability.slices is 'Slices where the word has a vector.';
