select k, targets, coordinates, target_mean, coordinate_mean, p_value
from stability_tests
where model = $model
order by k;
