-- One row per model, word and k: how often the word's k most lasting neighbours are among its k
-- nearest, as a share of the slices where it has a vector. One slice says nothing about lasting.
-- A word's rows depend on no other word's.
create table staging.stability as
with words as (
    select model, word, count(*)::integer as slices, (row_number() over ())::integer as number
    from staging.neighbors
    group by model, word
),

-- There are millions of groups, so their key is narrow, and `case` stands for the slower `filter`.
appearances as (
    select
        number,
        count(case when rank <= 5 then 1 end) as in_5,
        count(case when rank <= 10 then 1 end) as in_10,
        count(*) as in_20
    from (
        select number, unnest(neighbors) as neighbor, generate_subscripts(neighbors, 1) as rank
        from staging.neighbors
        inner join words using (model, word)
    ) as nearest
    group by number, neighbor
),

lasting as (
    select
        number,
        [max(in_5, 5), max(in_10, 10), max(in_20, 20)] as counts,
        [count(nullif(in_5, 0)), count(nullif(in_10, 0)), count(*)] as neighbors
    from appearances
    group by number
),

by_k as (
    select
        model, word, slices,
        unnest([5, 10, 20]) as k,
        unnest(counts) as most_lasting,
        unnest(neighbors) as distinct_neighbors
    from lasting
    inner join words using (number)
)

select
    model, word, k,
    case when slices > 1 then list_avg(most_lasting) / slices end as score,
    distinct_neighbors,
    slices
from by_k
order by model, word, k;
