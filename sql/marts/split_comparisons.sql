create view split_comparisons as
select
    model, split, group_a, group_b, target, from_word, to_word,
    cosine_from_a, cosine_from_b, cosine_to_a, cosine_to_b, ratio_a, ratio_b,
    documents_a, documents_b, tokens_a, tokens_b
from staging.paired_cosines;

comment on view split_comparisons is
'One row per model, split, pair of groups and tracked triple: do the groups use the target alike?';
comment on column split_comparisons.cosine_from_a is 'cos(target, from_word) in group_a.';
comment on column split_comparisons.cosine_from_b is 'cos(target, from_word) in group_b.';
comment on column split_comparisons.cosine_to_a is 'cos(target, to_word) in group_a.';
comment on column split_comparisons.cosine_to_b is 'cos(target, to_word) in group_b.';
comment on column split_comparisons.ratio_a is 'cosine_from_a / cosine_to_a, if both are positive.';
comment on column split_comparisons.ratio_b is 'cosine_from_b / cosine_to_b, if both are positive.';
