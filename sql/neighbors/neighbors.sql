create view neighbors as
select
    model, word, slice, slices.time,
    generate_subscripts(neighbors, 1)::integer as rank,
    unnest(neighbors) as neighbor,
    unnest(similarities) as similarity
from staging.neighbors
inner join staging.slices using (model, slice);

comment on view neighbors is
'One row per model, word, slice and rank: the 20 nearest of the 5,000 most frequent words.';
comment on column neighbors.rank is '1 is the nearest.';
comment on column neighbors.neighbor is 'The neighbouring word.';
comment on column neighbors.similarity is 'Their cosine, mean over seeds.';
