select slice, first_month, end_month, first_day, end_day, time
from staging.slices
where model = $model
order by time;
