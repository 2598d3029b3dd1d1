-- Of one triple, or of all if $triple is NULL.
select
    target, from_word, to_word, split, "group", slice, time,
    tested_position, tested_position_low, tested_position_high, documents
from split_positions
where model = $model and coalesce([target, from_word, to_word] = $triple::varchar[], true)
order by target, from_word, to_word, split, "group", time;
