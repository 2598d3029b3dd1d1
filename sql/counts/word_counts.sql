create view word_counts as
select
    model, word, slice, slices.time, counts.count,
    1e6 * counts.count / slices.tokens as per_million
from staging.word_counts as counts
inner join slices using (model, slice);

comment on view word_counts is 'One row per model, word and slice where it occurs, however rarely.';
comment on column word_counts.count is 'Occurrences in the slice.';
comment on column word_counts.per_million is 'Occurrences per million tokens of the slice.';
