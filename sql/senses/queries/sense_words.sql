-- The words that have stored senses.
select word from sense_rankings
where model = $model and encoder = $encoder;
