-- The best supported first.
select
    target, from_word, to_word, category, slope, intercept, slices_used, note,
    tested_slope, tested_slope_low, tested_slope_high, p_value, q_value, verdict, since, until,
    starts_with(verdict, 'toward ') as is_detected
from coordinate_trends
where model = $model
order by is_detected desc, p_value asc, abs(tested_slope) desc, target, from_word asc, to_word asc;
