create table staging.trend_verdicts as
select * from staging.trend_verdicts_of('staging.trend_tests')
order by all;
