select word
from staging.unknown_words
where model = $model and word in (
    select unnest(string_split(concat_ws('|', target, from_word, to_word), '|'))
    from coordinate_trends as trends
    where trends.model = $model
)
order by word;
