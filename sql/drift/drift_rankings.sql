create view drift_rankings as
select
    model, word, rank, score, p_value, q_value,
    cosine_drift, euclidean_drift, neighbor_overlap, count, first_slice, last_slice,
    size, is_name, distance, timing, change_slice, driver, driver_detail
from staging.drift_scores
inner join staging.raw_drift using (model, word)
order by model, rank;

comment on view drift_rankings is 'One row per model and ranked word: how much it changed.';
comment on column drift_rankings.rank is
'1 changed most. Names and sources follow the other findings, and undetected words come last.';
comment on column drift_rankings.score is
'How far its contexts and its vectors moved, less noise. NULL if only one slice has it.';
comment on column drift_rankings.p_value is
'For no change in its contexts. NULL if too few documents have it.';
comment on column drift_rankings.q_value is 'Benjamini-Hochberg, over the model''s ranked words.';
comment on column drift_rankings.cosine_drift is '1 - cosine between first_slice and last_slice.';
comment on column drift_rankings.euclidean_drift is 'Distance between first_slice and last_slice.';
comment on column drift_rankings.neighbor_overlap is
'The share of its ten nearest neighbours that those two slices have in common.';
comment on column drift_rankings.count is 'Occurrences in the corpus.';
comment on column drift_rankings.first_slice is 'The first slice where it has a vector.';
comment on column drift_rankings.last_slice is 'The last slice where it has a vector.';
comment on column drift_rankings.size is
'large (distance 0.75), moderate (0.5) or slight (a function word: under 1). NULL if undetected.';
comment on column drift_rankings.is_name is
'Whether running text nearly always gives it a capital.';
comment on column drift_rankings.distance is
'How far its contexts moved, less noise, as a share of the distance between unrelated words.';
comment on column drift_rankings.timing is
'When it changed, in words: "between 2008 and 2009". NULL where no change is detected.';
comment on column drift_rankings.change_slice is
'The first slice of the new usage. NULL if the change is gradual, or none is detected.';
comment on column drift_rankings.driver is
'What drives it: general, phrase, topic (the subject), source or name. NULL if undetected.';
comment on column drift_rankings.driver_detail is
'The phrase, the subject''s words, or the source.';
