-- One row per model, word and slice. Without its zeros, a chart would skip those slices.
select
    model, word, slice, slices.time,
    coalesce(counts.count, 0) as count,
    coalesce(counts.per_million, 0) as per_million
from (select distinct model, word from word_counts where per_million is not null) as words
inner join slices using (model)
left join word_counts as counts using (model, word, slice);
