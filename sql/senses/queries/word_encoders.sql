select distinct word, encoder
from senses
where model = $model and word = coalesce($word, word)
order by word, encoder;
