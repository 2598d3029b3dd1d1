select slice, warning
from slices
where model = $model and warning is not null
order by tokens, time;
