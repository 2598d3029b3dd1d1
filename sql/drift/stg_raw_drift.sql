-- One row per model and ranked word: the distances between its vectors in the first and the last
-- slice where it has one, averaged over the seeds, and the share of ten neighbours that it keeps.
-- A word's rows depend on no other word's.
create table staging.raw_drift as
with spans as (
    select
        model, word,
        min_by(slice, time) as first_slice,
        max_by(slice, time) as last_slice
    from staging.neighbors
    inner join staging.slices using (model, slice)
    group by all
    having count(*) > 1
),

distances as (
    select
        model, word,
        avg(1 - staging.cosine(early.vector, late.vector)) as cosine_drift,
        avg(list_distance(early.vector, late.vector)) as euclidean_drift
    from spans
    inner join (select * rename (slice as first_slice) from staging.vectors) as early
        using (model, word, first_slice)
    inner join (select * rename (slice as last_slice) from staging.vectors) as late
        using (model, word, last_slice, seed)
    group by all
),

kept as (
    select model, word, 2 * (1 - count(distinct neighbor) / count(*)) as neighbor_overlap
    from (
        select model, word, unnest(neighbors[:10]) as neighbor
        from staging.neighbors
        inner join spans using (model, word)
        where slice in (first_slice, last_slice)
    ) as nearest
    group by all
)

select
    model, word, vocabulary.count, first_slice, last_slice,
    cosine_drift, euclidean_drift, round(neighbor_overlap, 12) as neighbor_overlap
from staging.vocabulary
left join spans using (model, word)
left join distances using (model, word)
left join kept using (model, word)
where is_ranked
order by model, word;
