create table staging.coordinate_slopes as
from staging.slopes_of('staging.seed_positions')
order by all;
