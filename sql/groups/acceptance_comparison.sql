create view acceptance_comparison as
select
    model, target, from_word, to_word,
    cosine_from_b as cosine_from_accepted, cosine_from_a as cosine_from_not_accepted,
    cosine_to_b as cosine_to_accepted, cosine_to_a as cosine_to_not_accepted,
    ratio_b as ratio_accepted, ratio_a as ratio_not_accepted,
    documents_b as documents_accepted, documents_a as documents_not_accepted,
    tokens_b as tokens_accepted, tokens_a as tokens_not_accepted,
    -difference as difference,
    -difference_high as difference_low,
    -difference_low as difference_high,
    p_value, q_value,
    regexp_replace(regexp_replace(verdict, '^true', 'accepted'), '^false', 'not accepted')
        as verdict,
    -trend_difference as trend_difference,
    trend_p_value, trend_q_value, note
from split_comparisons
where split = 'accepted' and group_a = 'false' and group_b = 'true';

comment on view acceptance_comparison is
'One row per model and tracked triple: split_comparisons for accepted against not accepted.';
comment on column acceptance_comparison.cosine_from_accepted is 'cos(target, from_word), accepted.';
comment on column acceptance_comparison.cosine_from_not_accepted is 'The same, not accepted.';
comment on column acceptance_comparison.cosine_to_accepted is 'cos(target, to_word), accepted.';
comment on column acceptance_comparison.cosine_to_not_accepted is 'The same, not accepted.';
comment on column acceptance_comparison.ratio_accepted is 'The ratio of the two cosines, accepted.';
comment on column acceptance_comparison.ratio_not_accepted is 'The same, not accepted.';
comment on column acceptance_comparison.documents_accepted is 'Accepted documents.';
comment on column acceptance_comparison.documents_not_accepted is 'Documents not accepted.';
comment on column acceptance_comparison.tokens_accepted is 'Tokens of the accepted documents.';
comment on column acceptance_comparison.tokens_not_accepted is 'Tokens of those not accepted.';
comment on column acceptance_comparison.difference is
'Accepted less not accepted, within slices. Negative: accepted documents are nearer to_word.';
comment on column acceptance_comparison.difference_low is 'The lower end of its 95% interval.';
comment on column acceptance_comparison.difference_high is 'The upper end of its 95% interval.';
comment on column acceptance_comparison.p_value is 'Two-sided, for a difference of zero.';
comment on column acceptance_comparison.q_value is 'Benjamini-Hochberg, over the tracked triples.';
comment on column acceptance_comparison.verdict is
'Which are nearer to_word; else "no detectable difference", or "too little data".';
comment on column acceptance_comparison.trend_difference is
'The change in difference per year. Negative: accepted documents move faster toward to_word.';
comment on column acceptance_comparison.trend_p_value is 'As p_value, for trend_difference.';
comment on column acceptance_comparison.trend_q_value is 'As q_value, for trend_difference.';
