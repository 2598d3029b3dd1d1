-- One row per model, encoder, word and sense whose chart has a peak or a trough: the larger one.
-- Its height is from the nearer end, and it lasts for the run of slices most surely past half of
-- that. It dominates if the height exceeds both the change from end to end and three standard
-- errors, and the run explains half of the chart's variance, as one spike in a trend does not.
create table staging.sense_episodes as
with charted as (
    select
        model, encoder, word, sense, slice, slices.time, shares.share, side,
        -- A trough is a peak of the negated shares.
        side * shares.share as level,
        if(side = 1, share_low, -share_high) as sure_level,
        greatest(coalesce(noise, (share_high - share_low) / 4), 1e-3) as noise
    from staging.sense_shares as shares
    inner join staging.slices using (model, slice)
    cross join (values (1), (-1)) as sides (side)
    where shares.share is not null
),

extremes as (
    select
        model, encoder, word, sense, side,
        max_by(time, (sure_level, time)) as peak_time,
        max_by(level, (sure_level, time)) as peak_level,
        max_by(noise, (sure_level, time)) as peak_noise,
        min_by(level, time) as first_level,
        max_by(level, time) as last_level,
        if(first_level > last_level, min_by(noise, time), max_by(noise, time)) as end_noise,
        peak_level - greatest(first_level, last_level) as height,
        height > greatest(abs(last_level - first_level), 3 * sqrt(peak_noise ** 2 + end_noise ** 2))
            as is_high
    from charted
    group by model, encoder, word, sense, side
),

-- Each slice costs 1, so that one with a stray use does not lengthen the run.
scored as (
    select
        *,
        (level - peak_level + height / 2) / noise as z,
        z * abs(z) - 1 as gain,
        sum(gain) over (partition by model, encoder, word, sense, side order by time) as gained
    from charted
    inner join extremes using (model, encoder, word, sense, side)
    where height >= 0.05
),

runs as (
    select
        *,
        min_by(time, gained - gain) filter (time <= peak_time) over charts as first_time,
        max_by(time, gained) filter (time >= peak_time) over charts as last_time
    from scored
    window charts as (partition by model, encoder, word, sense, side)
)

select
    model, encoder, word, sense,
    if(side = 1, 'rose and fell', 'fell and rose') as episode,
    side * peak_level as episode_share,
    height as episode_height,
    is_high and regr_r2(level, (time between first_time and last_time)::integer) >= 0.5
        as dominates,
    any_value(slice) filter (time = first_time) as episode_from,
    any_value(slice) filter (time = last_time) as episode_until,
    min(first_time) as episode_time
from runs
group by model, encoder, word, sense, side, peak_level, height, is_high
qualify
    row_number() over (
        partition by model, encoder, word, sense order by dominates desc, height desc, side desc
    ) = 1
order by model, encoder, word, sense;
