-- Formats 1 and 2 had a row for each neighbour.
select
    model, word, slice,
    list(neighbor order by rank) as neighbors,
    list(similarity order by rank) as similarities
from stored.staging.neighbors
group by all
order by model, word, slice;
