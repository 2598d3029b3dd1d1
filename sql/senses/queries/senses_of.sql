-- The senses of some words in their order, or of all in order of rank, each with a typical use.
with examples as (
    select word, sense, max_by(snippet, (coalesce(typicality, 0), time)) as example
    from sense_usages
    where model = $model and encoder = $encoder and sense_usages.example = 1
    group by all
)

select
    word, sense, senses.label, senses.name, senses.occurrences, senses.share,
    trends.first_share, trends.last_share, trends.q_value, trends.verdict, examples.example
from senses
inner join sense_trends as trends using (model, encoder, word, sense)
inner join sense_rankings as rankings using (model, encoder, word)
left join examples using (word, sense)
where
    model = $model and encoder = $encoder
    and ($words::varchar[] is null or list_contains($words::varchar[], word))
order by list_position($words::varchar[], word), rankings.rank, sense;
