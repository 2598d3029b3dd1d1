select
    target, from_word, to_word, slice, time, position, position_sd,
    tested_position, tested_position_low, tested_position_high, documents
from coordinate_positions
where model = $model
    and [target, from_word, to_word] in (select unnest($triples::varchar[][]))
order by target, from_word, to_word, time;
