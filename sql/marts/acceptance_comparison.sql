create view acceptance_comparison as
select
    model, target, from_word, to_word,
    cosine_from_b as cosine_from_accepted, cosine_from_a as cosine_from_not_accepted,
    cosine_to_b as cosine_to_accepted, cosine_to_a as cosine_to_not_accepted,
    ratio_b as ratio_accepted, ratio_a as ratio_not_accepted,
    documents_b as documents_accepted, documents_a as documents_not_accepted,
    tokens_b as tokens_accepted, tokens_a as tokens_not_accepted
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
