-- The tracked triples in which the word plays any part.
select target, from_word, to_word, p_value, q_value, verdict
from coordinate_trends
where model = $model and $word in string_split(concat_ws('|', target, from_word, to_word), '|')
order by $word not in string_split(target, '|'), p_value, target, from_word, to_word;
