create table staging.coordinate_slopes as
select * from staging.slopes_of('staging.seed_positions')
order by all;
