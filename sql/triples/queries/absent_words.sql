-- Every tracked word that occurs at all is published.
select distinct word
from (
    select unnest(string_split(concat_ws('|', target, from_word, to_word), '|')) as word
    from staging.coordinates
    where model = $model
) as tracked
anti join (from staging.vocabulary where model = $model) as published using (word)
order by word;
