-- A slice that lacks a word has it zero times. Imported vectors have no counts, and so no rows.
select
    word, slices.slice, slices.time,
    coalesce(count, 0) as count,
    coalesce(per_million, 0) as per_million
from slices
cross join (select distinct unnest($words::varchar[]) as word) as asked
left join word_counts using (model, slice, word)
where slices.model = $model and slices.tokens > 0
order by word, slices.time;
