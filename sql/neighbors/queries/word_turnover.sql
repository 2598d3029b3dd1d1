-- The neighbours that a word, or every word if $word is NULL, most left behind and most gained. A
-- neighbour's lean is its closeness summed over the slices, early ones counting against it.
with thin as (
    select word, slice
    from word_counts
    where model = $model and word = coalesce($word, word) and count < $few
),

summed as (
    select
        word, neighbor,
        min(time) as first_time,
        max(time) as last_time,
        sum(21 - rank) as closeness,
        sum((21 - rank) * time) as dated_closeness,
        sum(sum(time)) over by_word / sum(count(*)) over by_word as middle
    from neighbors
    anti join staging.collapsed_slices using (model, slice)
    anti join thin using (word, slice)
    where model = $model and word = coalesce($word, word) and rank <= 10
    group by word, neighbor
    window by_word as (partition by word)
),

leans as (
    select
        word, neighbor, first_time, last_time,
        round(dated_closeness - middle * closeness, 4) as lean
    from summed
)

select
    word,
    min(first_time) as first_time,
    max(last_time) as last_time,
    coalesce(min_by(neighbor, (lean, neighbor), 3) filter (lean < 0), []) as lost,
    coalesce(min_by(neighbor, (-lean, neighbor), 3) filter (lean > 0), []) as gained
from leans
group by word;
