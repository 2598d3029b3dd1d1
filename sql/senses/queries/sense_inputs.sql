select * exclude (model)
from staging.sense_inputs
where model = $model;
