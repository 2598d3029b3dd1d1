-- Of one triple, or of all if $triple is NULL.
select
    target, from_word, to_word, word, slice, time, x, y,
    case word when target then 'target' when from_word then 'from' else 'to' end as "role"
from trajectories
where model = $model and coalesce([target, from_word, to_word] = $triple::varchar[], true)
order by target, from_word, to_word, word, time;
