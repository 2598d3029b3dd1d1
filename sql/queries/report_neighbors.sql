-- The ten nearest of every word in at most $most of its slices, evenly spread, with both ends.
with placed as (
    select
        word, slice, time,
        row_number() over (partition by word order by time) - 1 as place,
        count(*) over (partition by word) as places
    from neighbors
    where model = $model and rank = 1
),

shown as (
    select word, slice
    from placed
    where places <= $most
        or place = round(round(place * ($most - 1) / (places - 1)) * (places - 1) / ($most - 1))
)

select word, slice, neighbor
from neighbors
semi join shown using (word, slice)
where model = $model and rank <= 10
order by word, time, rank;
