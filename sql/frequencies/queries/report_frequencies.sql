-- The words whose frequency changed, with the slice in which each came or went.
with dated as (
    select
        *,
        coalesce(taken_up, used_until) as slice
    from frequency_trends
    where model = $model and verdict in ('new', 'rising', 'falling', 'gone')
)

select
    word, rank, verdict, slice, time, first_per_million, last_per_million, count, is_name, q_value
from dated
left join slices using (model, slice)
left join staging.names using (model, word)
order by rank, verdict;
