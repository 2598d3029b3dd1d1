-- The words of an axis's two ends, and their neighbours, each with the end that it is nearest.
with ends as (
    select unnest(string_split($from_word, '|')) as word, 'before' as side
    union all
    select unnest(string_split($to_word, '|')) as word, 'after' as side
),

near as (
    select neighbor, side, similarity
    from neighbors
    anti join staging.collapsed_slices using (model, slice)
    inner join ends using (word)
    where model = $model
    union all
    select word, side, 'infinity'::float as similarity from ends
)

select neighbor, max_by(side, (similarity, side)) as side
from near
group by neighbor
order by neighbor;
