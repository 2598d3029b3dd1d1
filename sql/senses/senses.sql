create view senses as
with counted as (
    select model, encoder, word, sense, sum(occurrences)::bigint as occurrences
    from staging.sense_shares
    group by all
)

select
    model, encoder, word, sense, label, name, occurrences,
    occurrences / sum(occurrences) over (partition by model, encoder, word) as share,
    like_word
from staging.senses
inner join counted using (model, encoder, word, sense);

comment on view senses is
'One row per model, encoder, examined word and sense: a cluster of its uses over all time.';
comment on column senses.occurrences is
'The uses that most probably have it, of at most 20,000, or of those that an encoder sampled.';
comment on column senses.share is 'Its part of the word''s occurrences.';
comment on column senses.like_word is
'The frequent word that is used most like it. NULL for a pretrained encoder.';
comment on column senses.label is
'The five words that best tell it from the word''s other senses, chosen by the model.';
comment on column senses.name is 'The user''s name for it, or NULL.';
