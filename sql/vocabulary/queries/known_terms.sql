-- Three terms as tokens of the primary model, or an error that suggests close spellings.
select checked.terms, models.tokenizer
from staging.checked_terms(
        (select warehouse.primary_model from staging.warehouse), $first, $second, $third
    ) as checked
cross join staging.models
where models.model = (select warehouse.primary_model from staging.warehouse);
