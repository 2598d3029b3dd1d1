-- One row per model, word and k: how often the word's k most lasting neighbours are among its k
-- nearest, as a share of the slices where it has a vector. One slice says nothing about lasting.
create table staging.stability as
with appearances as (
    select
        model, word, neighbor,
        count(*) filter (rank <= 5) as in_5,
        count(*) filter (rank <= 10) as in_10,
        count(*) as in_20,
        count(*) filter (rank = 1) as as_first
    from staging.neighbors
    group by all
),

lasting as (
    select
        model, word,
        sum(as_first)::integer as slices,
        [max(in_5, 5), max(in_10, 10), max(in_20, 20)] as counts,
        [count(*) filter (in_5 > 0), count(*) filter (in_10 > 0), count(*)] as neighbors
    from appearances
    group by all
),

by_k as (
    select
        model, word, slices,
        unnest([5, 10, 20]) as k,
        unnest(counts) as most_lasting,
        unnest(neighbors) as distinct_neighbors
    from lasting
)

select
    model, word, k,
    case when slices > 1 then list_avg(most_lasting) / slices end as score,
    distinct_neighbors,
    slices
from by_k
order by model, word, k;
