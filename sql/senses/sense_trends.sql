create view sense_trends as
select
    model, encoder, word, sense, first_share, last_share, p_value, q_value, verdict,
    peak_share, changed_after, label, name
from staging.sense_trends;

comment on view sense_trends is
'One row per model, encoder, word and sense: whether its share of the word''s uses changed.';
comment on column sense_trends.first_share is
'Its share in the first fifth of the time that has the word, or longer where uses are few.';
comment on column sense_trends.last_share is 'Its share in the last fifth, likewise.';
comment on column sense_trends.p_value is 'For a share that is the same at all times.';
comment on column sense_trends.q_value is
'Allows for the senses of all examined words that have more than one.';
comment on column sense_trends.verdict is
'gained, lost, rose and fell, steady or too little data. A move of under five points is steady.';
comment on column sense_trends.peak_share is 'Its share when that was most surely high.';
comment on column sense_trends.changed_after is
'The last slice before most of the gain or loss. NULL for any other verdict.';
comment on column sense_trends.label is 'Its telling words, as in senses.';
comment on column sense_trends.name is 'The user''s name for it, or NULL.';
