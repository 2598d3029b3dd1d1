-- One row per kind of test: how many could be made, and how many found something.
with tests as (
    select 1 as place, 'words that changed' as test, model, p_value, q_value
    from staging.drift_scores
    union all
    select 2 as place, 'change points' as test, model, p_value, q_value
    from staging.step_scores
    union all
    select 3 as place, 'tracked triples that moved' as test, model, p_value, q_value
    from staging.trend_verdicts
    union all
    select 4 as place, 'words that differ by ' || split as test, model, p_value, q_value
    from staging.gap_scores
    union all
    select 5 as place, 'tracked triples that differ by ' || split as test, model, p_value, q_value
    from staging.group_differences
)

select
    test,
    count(p_value) as tested,
    count(*) filter (staging.is_finding(q_value)) as findings,
    -- What would count as findings if each test stood alone.
    avg(staging.is_finding(p_value)::integer) as uncorrected_share
from tests
where model = $model
group by place, test
order by place, test;
