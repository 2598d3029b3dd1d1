create table staging.seed_positions as
select * from staging.seed_positions_of('staging.tracked_triples')
order by all;
