-- A typed word, or several, as tokens of the model, or an error that suggests close spellings.
select unnest(string_split(terms[1], '|')) as token
from staging.checked_terms($model, $word, $word, $word);
