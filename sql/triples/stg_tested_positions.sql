create table staging.tested_positions as
select * from staging.tested_positions_of('staging.tracked_axes')
order by all;
