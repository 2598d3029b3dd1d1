-- One row per model and frequent word whose ten nearest neighbours are not always the same.
create table staging.target_candidates as
with frequent as (
    select model, word, count from staging.vocabulary where frequency_rank <= 1000
),

seen as (
    select model, word, neighbor, count(*) as slices
    from (
        select model, word, unnest(neighbors[:10]) as neighbor
        from staging.neighbors
        semi join frequent using (model, word)
    ) as nearest
    group by all
),

changing as (
    select
        model, word,
        count(*) filter (seen.slices < stability.slices) as changing_neighbors,
        any_value(stability.score) as stability
    from seen
    inner join staging.stability using (model, word)
    where stability.k = 10
    group by all
)

select
    *,
    row_number() over (partition by model order by stability, word)::integer as rank
from changing
inner join frequent using (model, word)
where changing_neighbors > 0
order by model, rank;
