-- One row per model, encoder, word and sense. All senses of a model and encoder are one family,
-- but for the only sense of a word, which nothing can change and so is no test.
-- A finding is a gain or a loss only if the share moved by five points.
create table staging.sense_trends as
with tested as (
    select *, (model, encoder, count(*) over (partition by model, encoder, word) > 1) as family
    from staging.senses
),

running as (
    select
        model, encoder, word, sense, slice, time, shares.share,
        sum(shares.occurrences) over (partition by model, encoder, word, slice) as uses
    from staging.sense_shares as shares
    inner join staging.slices using (model, slice)
    where shares.share is not null
),

-- The cut in time that explains most of the variance of the sense's share.
cuts as (
    select
        model, encoder, word, sense, slice, time,
        sum(uses) over so_far / sum(uses) over whole as passed,
        sum(uses * share) over so_far
        - passed * sum(uses * share) over whole as imbalance
    from running
    window
        whole as (partition by model, encoder, word, sense),
        so_far as (partition by model, encoder, word, sense order by time)
),

best_cuts as (
    select
        model, encoder, word, sense,
        max_by(slice, (imbalance * imbalance / (passed * (1 - passed)), time)) as slice
    from cuts
    where passed < 1
    group by all
),

judged as (
    select
        model, encoder, word, sense, label, name, like_word,
        first_share, last_share, peak_share, p_value, q_value,
        case
            when shape = 'rose and fell' and peak_share - greatest(first_share, last_share) >= 0.05
                then shape
            when not has_direction then 'steady'
            when last_share - first_share >= 0.05 then 'gained'
            when first_share - last_share >= 0.05 then 'lost'
            else 'steady'
        end as movement
    from staging.q_values_of('tested')
)

select
    judged.* exclude (movement),
    staging.verdict(q_value, movement, 'steady') as verdict,
    case when verdict in ('gained', 'lost') then best_cuts.slice end as changed_after
from judged
left join best_cuts using (model, encoder, word, sense)
order by model, encoder, word, sense;
