select target, from_word, to_word, slice, time, position, position_sd
from coordinate_positions
where model = $model
order by target, from_word, to_word, time;
