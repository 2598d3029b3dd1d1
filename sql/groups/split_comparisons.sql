create view split_comparisons as
select
    model, split, group_a, group_b, target, from_word, to_word,
    cosine_from_a, cosine_from_b, cosine_to_a, cosine_to_b, ratio_a, ratio_b,
    documents_a, documents_b, tokens_a, tokens_b,
    difference, difference_low, difference_high, p_value, q_value, verdict,
    trend_difference, trend_p_value, trend_q_value, note
from staging.paired_cosines
inner join staging.group_differences
    using (model, split, group_a, group_b, target, from_word, to_word);

comment on view split_comparisons is
'One row per model, split, pair of groups and tracked triple: do the groups use the target alike?';
comment on column split_comparisons.cosine_from_a is 'cos(target, from_word) in group_a.';
comment on column split_comparisons.cosine_from_b is 'cos(target, from_word) in group_b.';
comment on column split_comparisons.cosine_to_a is 'cos(target, to_word) in group_a.';
comment on column split_comparisons.cosine_to_b is 'cos(target, to_word) in group_b.';
comment on column split_comparisons.ratio_a is 'cosine_from_a / cosine_to_a, if both are positive.';
comment on column split_comparisons.ratio_b is 'cosine_from_b / cosine_to_b, if both are positive.';
comment on column split_comparisons.difference is
'group_a less group_b within slices, in lengths of the axis. Negative: group_a is nearer to_word.';
comment on column split_comparisons.difference_low is 'The lower end of its 95% interval.';
comment on column split_comparisons.difference_high is 'The upper end of its 95% interval.';
comment on column split_comparisons.p_value is
'Two-sided, for a difference of zero, with documents as the sample. NULL if they are too few.';
comment on column split_comparisons.q_value is
'Benjamini-Hochberg, over the split''s pairs of groups and tracked triples.';
comment on column split_comparisons.verdict is
'"GROUP is nearer TO_WORD", or else no detectable difference, too little data, not tested.';
comment on column split_comparisons.trend_difference is
'The change in difference per year. Negative: group_a moves faster toward to_word.';
comment on column split_comparisons.trend_p_value is 'As p_value, for trend_difference.';
comment on column split_comparisons.trend_q_value is 'As q_value, for trend_difference.';
