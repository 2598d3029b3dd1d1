select word, vector::float[] as vector
from staging.vectors
inner join staging.vocabulary using (model, word)
inner join staging.models using (model)
where model = $model
    and slice = $slice
    and seed = coalesce($seed, split_part(seeds, ',', 1)::bigint)
order by frequency_rank;
