create view sense_trends as
select
    model, encoder, word, sense, first_share, last_share, p_value, q_value, verdict,
    peak_share, changed_after, label, name, changed_from, changed_until
from staging.sense_trends;

comment on view sense_trends is
'One row per model, encoder, word and sense: whether its share of the word''s uses changed.';
comment on column sense_trends.first_share is 'Its first share in sense_shares.';
comment on column sense_trends.last_share is 'Its last share in sense_shares.';
comment on column sense_trends.p_value is 'For a share that is the same at all times.';
comment on column sense_trends.q_value is
'Allows for the senses of the top-ranked words, whichever other words are examined.';
comment on column sense_trends.verdict is
'gained, lost, declined, rose and fell, fell and rose, steady, unclear or too little data.';
comment on column sense_trends.peak_share is 'Its share when that was most surely high.';
comment on column sense_trends.changed_after is
'The last slice before half of the gain, loss or decline. NULL for any other verdict.';
comment on column sense_trends.label is 'Its telling words, as in senses.';
comment on column sense_trends.name is 'The user''s name for it, or NULL.';
comment on column sense_trends.changed_from is
'The last slice that is surely before that point: the start of a 95% interval for when.';
comment on column sense_trends.changed_until is 'The first slice that is surely after it.';
