select target, from_word, to_word, tested_slope, q_value, verdict
from coordinate_trends
where model = 'main'
order by q_value, target;
