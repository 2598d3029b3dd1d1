create view drift_rankings as
select
    model, word,
    row_number() over (partition by model order by cosine_drift desc, word) as rank,
    cosine_drift as score,
    cosine_drift, euclidean_drift, neighbor_overlap, count, first_slice, last_slice
from staging.raw_drift
order by model, rank;

comment on view drift_rankings is 'One row per model and ranked word: how much it changed.';
comment on column drift_rankings.rank is '1 changed most.';
comment on column drift_rankings.score is 'The cosine drift.';
comment on column drift_rankings.cosine_drift is '1 - cosine between first_slice and last_slice.';
comment on column drift_rankings.euclidean_drift is 'Distance between first_slice and last_slice.';
comment on column drift_rankings.neighbor_overlap is
'The share of its ten nearest neighbours that those two slices have in common.';
comment on column drift_rankings.count is 'Occurrences in the corpus.';
comment on column drift_rankings.first_slice is 'The first slice where it has a vector.';
comment on column drift_rankings.last_slice is 'The last slice where it has a vector.';
