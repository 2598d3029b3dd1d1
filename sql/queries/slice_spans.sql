select slice, first_month, end_month, time
from staging.slices
where model = $model
order by time;
