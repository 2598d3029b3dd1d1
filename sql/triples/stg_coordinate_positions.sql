create table staging.coordinate_positions as
select * from staging.positions_of('staging.seed_positions', 'staging.tested_positions')
order by model, target, from_word, to_word, time;
