-- A row for a word, or for every word if $word is NULL, if any of its collocates was tested.
select distinct word
from staging.collocate_tests
where model = $model and word = coalesce($word, word) and p_value is not null;
