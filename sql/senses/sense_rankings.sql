create view sense_rankings as
select model, encoder, word, rank, score, p_value, q_value, senses
from staging.sense_rankings;

comment on view sense_rankings is
'One row per model, encoder and examined word: how much its mix of senses changed.';
comment on column sense_rankings.rank is '1 has the highest score.';
comment on column sense_rankings.score is
'The largest move in a sense''s share. For a pretrained encoder, how far early uses are from late.';
comment on column sense_rankings.p_value is 'For shares that are all the same at all times.';
comment on column sense_rankings.q_value is 'Allows for the top-ranked words with several senses.';
comment on column sense_rankings.senses is 'How many the word has.';
