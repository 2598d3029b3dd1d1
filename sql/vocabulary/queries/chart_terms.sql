-- Three terms as tokens of the model, or an error that suggests close spellings.
select terms from staging.checked_terms($model, $first, $second, $third);
