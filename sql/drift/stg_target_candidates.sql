-- One row per model and frequent word whose ten nearest neighbours are not always the same.
-- A neighbour's lean is its closeness summed over the slices, early ones counting against it.
create table staging.target_candidates as
with frequent as (
    select model, word, count from staging.vocabulary where frequency_rank <= 1000
),

dated as (
    select
        model, word, neighbor, rank,
        time - avg(time) over (partition by model, word) as lateness
    from staging.neighbors
    anti join staging.collapsed_slices using (model, slice)
    semi join frequent using (model, word)
    inner join staging.slices using (model, slice)
    where rank <= 10
),

leans as (
    select
        model, word, neighbor,
        count(*) as slices,
        round(sum(lateness * (21 - rank)), 6) as lean
    from dated
    group by all
),

suggested as (
    select
        model, word,
        count(*) filter (leans.slices < stability.slices) as changing_neighbors,
        min_by(neighbor, (lean, neighbor)) filter (lean < 0) as from_word,
        min_by(neighbor, (-lean, neighbor)) filter (lean > 0) as to_word,
        any_value(stability.score) as stability
    from leans
    inner join staging.stability using (model, word)
    where stability.k = 10
    group by all
)

select
    *,
    row_number() over (partition by model order by stability, word)::integer as rank
from suggested
inner join frequent using (model, word)
where changing_neighbors > 0
order by model, rank;
