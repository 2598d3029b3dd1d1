-- Three terms as tokens of the model, or an error that suggests close spellings.
select checked.terms, models.tokenizer
from staging.checked_terms($model, $first, $second, $third) as checked
cross join staging.models
where models.model = $model;
