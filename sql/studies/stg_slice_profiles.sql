-- One row per word and slice of the two named tables: a `vector` that describes its use there.
-- With text that is its mean context less an ordinary word's, as slices are often too small to
-- train rare words. Otherwise it is its published vector. `weight` grows in step with its
-- documents, and is 1 where about half of the vector is noise.
create macro staging.slice_profiles(model_name, words_name, slices_name) as table
    select
        context_slices.word, slice,
        context_slices.weight::double / (1.000001 - context_slices.weight) as weight,
        staging.slice_profile(mean, centre, scale, deviation) as vector
    from staging.context_slices
    inner join staging.context_means using (model, word)
    inner join staging.context_spaces using (model)
    where
        context_slices.model = model_name and split = ''
        and context_slices.word in (select asked.word from query_table(words_name) as asked)
        and slice in (select chosen.slice from query_table(slices_name) as chosen)
    union all
    select vectors.word, slice, 1e12 as weight, vector::double[] as vector
    from staging.vectors
    where
        vectors.model = model_name
        and vectors.word in (select asked.word from query_table(words_name) as asked)
        and slice in (
            select chosen.slice from query_table(slices_name) as chosen
            where model_name not in (select spaces.model from staging.context_spaces as spaces)
        )
        and seed
        = (
            select split_part(seeds, ',', 1)::bigint
            from staging.models
            where models.model = model_name
        );
