create view sense_shares as
select
    model, encoder, word, sense, slice, slices.time,
    shares.share, shares.share_low, shares.share_high, shares.occurrences
from staging.sense_shares as shares
inner join staging.slices using (model, slice);

comment on view sense_shares is
'One row per model, encoder, word, sense and slice that has the word: its part of the uses.';
comment on column sense_shares.share is
'Allows for wrong assignments, repeats and controls. Thin slices at either end are pooled.';
comment on column sense_shares.share_low is
'The lower end of its 95% interval, which allows for a misplaced border.';
comment on column sense_shares.share_high is 'The upper end of its 95% interval.';
comment on column sense_shares.occurrences is 'The sense''s uses in the slice, repeats included.';
