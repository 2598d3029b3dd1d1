create view split_rankings as
select
    model, split, group_a, group_b, word, rank, score, count, p_value, q_value,
    size, is_name, distance, driver, driver_detail
from staging.gap_scores
order by model, split, group_a, group_b, rank;

comment on view split_rankings is
'One row per model, split, pair of groups and ranked word: how differently the groups use it.';
comment on column split_rankings.rank is
'1 differs most in this pair, in the order of drift_rankings. NULL if the groups share no slice.';
comment on column split_rankings.score is
'The size of the gap in its contexts, within slices, less noise. NULL if no slice has it in both.';
comment on column split_rankings.count is 'Occurrences in the corpus.';
comment on column split_rankings.p_value is 'For no difference. NULL if too few documents have it.';
comment on column split_rankings.q_value is 'Benjamini-Hochberg, over this pair''s ranked words.';
comment on column split_rankings.size is
'large (distance 0.75), moderate (0.5) or slight (a function word: under 1). NULL if undetected.';
comment on column split_rankings.is_name is
'Whether running text nearly always gives it a capital.';
comment on column split_rankings.distance is
'How far apart the groups'' contexts are, as a share of the distance between unrelated words.';
comment on column split_rankings.driver is
'What drives it: general, phrase, topic (the subject), source or name. NULL if undetected.';
comment on column split_rankings.driver_detail is
'The phrase, the subject''s words, or the source.';
