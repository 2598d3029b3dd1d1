-- The words of a model that may leave the warehouse: not rare, and no address or long number.
select word
from word_counts
where model = $model and not regexp_matches(word, '@.*\.|([0-9]\PL*){7}')
group by word
having sum(count) >= 5
union
select word from staging.imported_words where model = $model;
