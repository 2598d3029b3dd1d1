-- The ten nearest of a word, or of every word if $word is NULL, in at most $periods of its slices,
-- evenly spread.
with placed as (
    select
        word, slice, time,
        list(neighbor order by rank) as neighbors,
        row_number() over (partition by word order by time) - 1 as place,
        count(*) over (partition by word) - 1 as last_place,
        coalesce($periods, last_place + 1) - 1 as steps
    from neighbors
    anti join staging.collapsed_slices using (model, slice)
    where model = $model and word = coalesce($word, word) and rank <= 10
    group by word, slice, time
)

select word, slice, count, count < $few as is_thin, neighbors
from placed
left join (from word_counts where model = $model and word = coalesce($word, word)) as counts
    using (word, slice)
where last_place <= steps or place = round(round(place * steps / last_place) * last_place / steps)
order by word, placed.time;
