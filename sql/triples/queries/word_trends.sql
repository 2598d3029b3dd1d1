-- The tracked triples in which a word plays any part: for every word if $word is NULL.
with parts as (
    select distinct
        unnest(string_split(concat_ws('|', target, from_word, to_word), '|')) as word,
        target, from_word, to_word, p_value, q_value, verdict, note
    from coordinate_trends
    where model = $model
)

select word, target, from_word, to_word, q_value, verdict, note
from parts
where word = coalesce($word, word)
order by word, word not in string_split(target, '|'), p_value, target, from_word, to_word;
