create table staging.trend_verdicts as
with tests as (
    from staging.trend_tests_of('staging.tracked_triples', null, null)
)

select * from staging.trend_verdicts_of('tests')
order by all;
