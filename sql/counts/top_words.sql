create view top_words as
select
    slice, slices.time, split, "group", word, count,
    row_number() over (partition by slice, split, "group" order by count desc, word asc) as rank
from staging.top_words
inner join staging.slices using (model, slice)
where model = (select warehouse.primary_model from staging.warehouse)
order by slices.time, split, "group", rank;

comment on view top_words is
'One row per slice, group and word: the 100 most frequent, without stop words.';
comment on column top_words.split is 'The split column, or all for the whole slice.';
comment on column top_words."group" is 'A value of that column, or all.';
comment on column top_words.count is 'Occurrences in the slice and group.';
comment on column top_words.rank is '1 is the most frequent.';
