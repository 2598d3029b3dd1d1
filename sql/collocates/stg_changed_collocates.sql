-- One row per collocate whose share of a word's uses changed, by a factor over 1.5. If the word's
-- drift is a finding, only how it changed is in question, and its own candidates are a family. The
-- candidates of a model's other words are one family.
create table staging.changed_collocates as
with tests as (
    select
        candidates.*,
        case when staging.is_finding(drift.q_value) then drift.q_value end as drift_q_value,
        (model, case when drift_q_value is not null then word end) as family
    from staging.collocate_tests as candidates
    left join staging.drift_scores as drift using (model, word)
),

changed as (
    select
        model, word, collocate, first_share, last_share, p_value,
        greatest(tested.q_value, drift_q_value) as q_value,
        case when last_share > first_share then 'gained' else 'lost' end as direction
    from staging.q_values_of('tests') as tested
    where
        staging.is_finding(tested.q_value) and has_direction
        and greatest(first_share, last_share) > 1.5 * least(first_share, last_share)
)

select
    *,
    row_number() over (
        partition by model, word, direction
        order by staging.rate_divergence(first_share, last_share) desc, collocate asc
    ) as rank
from changed
order by model, word, direction, rank;
