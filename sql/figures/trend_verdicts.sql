create table staging.trend_verdicts as
from staging.trend_verdicts_of('staging.trend_tests')
order by all;
