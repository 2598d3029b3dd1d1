select split, group_a, group_b, measure, pairs, mean_difference, p_value, note
from split_tests
where model = $model and pairs > 0
order by split, group_a, group_b, measure;
