-- The senses of a word, or of every word if $word is NULL, each with its most typical use.
with placed as (
    select
        word, sense, slice, document_id, snippet, "match" as spelling,
        row_number() over (
            partition by word, sense order by coalesce(typicality, 0) desc, time desc, example asc
        ) as place
    from sense_usages
    where model = $model and encoder = $encoder and word = coalesce($word, word)
),

following as (
    select slice as changed_after, lead(time) over (order by time) as change_time
    from staging.slices
    where model = $model
)

select
    word, sense, senses.label, senses.name, senses.share,
    first_share, last_share, q_value, verdict,
    episode_share, episode_height, episode_from, episode_until, episode_time,
    changed_after, changed_from, changed_until, change_time,
    slice, document_id, snippet, spelling
from senses
inner join sense_trends using (model, encoder, word, sense)
left join (
    select * rename (episode as verdict) from staging.sense_episodes
) as episodes using (model, encoder, word, sense, verdict)
left join following using (changed_after)
left join (from placed where place = 1) as typical using (word, sense)
where model = $model and encoder = $encoder and word = coalesce($word, word)
order by word, sense;
