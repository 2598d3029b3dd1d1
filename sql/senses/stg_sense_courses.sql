-- One row per model, encoder, word and sense: the figures of its chart that a story quotes.
-- The date of a change is when the share crosses halfway from its first to its last value. A cut in
-- time is charged the squared z-score of each slice that it leaves on the wrong side of halfway.
-- The interval has the cuts that cost at most 2 more than the best, as set on planted senses.
create table staging.sense_courses as
with charted as (
    select
        model, encoder, word, sense, slice, slices.time, shares.share, shares.share_low,
        lead(slice) over (partition by model, encoder, word, sense order by time) as next_slice,
        greatest(coalesce(noise, (share_high - share_low) / 4), 1e-3) as noise
    from staging.sense_shares as shares
    inner join staging.slices using (model, slice)
    where shares.share is not null
),

ends as (
    select
        model, encoder, word, sense,
        min_by(share, time) as first_share,
        max_by(share, time) as last_share,
        greatest(first_share, last_share, max_by(share, (share_low, time))) as peak_share,
        (min_by(noise, time) ** 2 + max_by(noise, time) ** 2) / 4 as halfway_variance
    from charted
    group by model, encoder, word, sense
),

cuts as (
    select
        model, encoder, word, sense, slice, next_slice, time,
        sign(last_share - first_share) * (share - (first_share + last_share) / 2) as past_halfway,
        sum(past_halfway * abs(past_halfway) / (noise ** 2 + halfway_variance))
            over (partition by model, encoder, word, sense order by time) as cost
    from charted
    inner join ends using (model, encoder, word, sense)
    where next_slice is not null
),

likely as (
    from cuts
    qualify cost <= 2 + min(cost) over (partition by model, encoder, word, sense)
),

dates as (
    select
        model, encoder, word, sense,
        min_by(slice, (cost, time)) as changed_after,
        min_by(slice, time) as changed_from,
        max_by(next_slice, time) as changed_until
    from likely
    group by all
)

select * exclude (halfway_variance)
from ends
left join dates using (model, encoder, word, sense)
order by model, encoder, word, sense;
