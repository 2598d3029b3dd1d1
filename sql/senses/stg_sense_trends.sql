-- One row per model, encoder, word and sense. The only sense of a word cannot change, and so is in
-- no family of tests. A move counts if it is of five points both in the test and in the chart.
-- An episode is told before a change from end to end, if it dominates or the test sees it too.
create table staging.sense_trends as
with tested as (
    select
        * exclude (in_family),
        count(*) over (partition by model, encoder, word) = 1 as is_only,
        coalesce(senses.in_family, true) and not is_only as in_family
    from staging.senses
),

judged as (
    select
        *,
        abs(last_share - first_share) as net_change,
        case
            when dominates then episode
            when shape = episode and not has_direction then episode
            when shape = episode and shape = 'rose and fell' and episode_height > net_change
                then episode
            when not has_direction then null
            when least(change, last_share - first_share) >= 0.05 then 'gained'
            when greatest(change, last_share - first_share) <= -0.05
                then if(last_share > 0.5, 'declined', 'lost')
        end as movement
    from staging.sense_q_values_of('tested')
    left join staging.sense_courses using (model, encoder, word, sense)
    left join staging.sense_episodes using (model, encoder, word, sense)
),

verdicts as (
    select
        *,
        case
            when is_only and p_value is not null then 'steady'
            else staging.rate_verdict(q_value, movement, change_low, change_high, swing, 0.05)
        end as verdict,
        verdict in ('gained', 'lost', 'declined') as has_date
    from judged
)

select
    model, encoder, word, sense, label, name, like_word,
    first_share, last_share, peak_share, p_value, q_value, verdict,
    if(has_date, changed_after, null) as changed_after,
    if(has_date, changed_from, null) as changed_from,
    if(has_date, changed_until, null) as changed_until
from verdicts
order by model, encoder, word, sense;
