-- The first and the last $each uses of a word, or of every word if $word is NULL, from the halves
-- of the slices that have it.
with placed as (
    select
        word, slice, time, example, document_id, snippet, "match",
        time > (min(time) over by_word + max(time) over by_word) / 2 as is_late
    from staging.usages
    inner join staging.slices using (model, slice)
    where model = $model and word = coalesce($word, word)
    window by_word as (partition by word)
)

select word, is_late, slice, document_id, snippet, nullif("match", word) as spelling
from placed
qualify
    row_number() over (partition by word, is_late order by if(is_late, -time, time), example)
    <= $each
order by word, time, example;
