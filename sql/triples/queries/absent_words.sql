-- Through the view, which a report narrows to the triples that it may show.
with tracked as (
    select unnest(string_split(concat_ws('|', target, from_word, to_word), '|')) as word
    from coordinate_trends
    where model = $model
)

select word
from staging.unknown_words
semi join tracked using (word)
where model = $model
order by word;
