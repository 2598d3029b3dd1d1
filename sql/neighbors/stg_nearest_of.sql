-- One row per slice and rank: the words of the neighbour pool nearest to the named table's one
-- target, by their cosine averaged over the seeds, as the stored neighbours are.
create macro staging.nearest_of(asked_name, how_many) as table
    with wanted as (
        select model, target, hint, unnest(string_split(target, '|')) as word
        from query_table(asked_name)
    ),

    -- Where these will do, `own` is empty and no vector is read.
    stored as materialized (
        select model, slice, unnest(neighbors) as neighbor, unnest(similarities) as similarity
        from staging.neighbors
        where (how_many <= 20 and model in (select wanted.model from wanted))
            and word in (select wanted.target from wanted)
    ),

    published as (
        from wanted semi join staging.vocabulary using (model, word)
    ),

    own as (
        select
            model, slice, seed,
            staging.concept_vector(list(vector order by word))::float[] as vector
        from staging.vectors
        where (model in (select wanted.model from wanted))
            and word in (select wanted.word from wanted where not exists (from stored))
        group by all
    ),

    pool as (
        select model, word
        from staging.vocabulary
        anti join wanted using (model, word)
        where is_neighbor
    ),

    -- A word with 30 uses and no published vector is compared by its contexts in the slice.
    own_contexts as (
        select model, slice, staging.weighted_sum(list(profile), list(weight)) as context
        from (
            select
                model, slice, context_slices.weight,
                staging.slice_profile(mean, centre, scale, deviation) as profile
            from staging.context_slices
            inner join staging.context_means using (model, word)
            inner join staging.context_spaces using (model)
            where (split = '' and model in (select wanted.model from wanted))
                and word in (select wanted.word from wanted where not exists (from published))
        ) as profiles
        group by model, slice
    ),

    similarities as (
        select  -- noqa: AM07
            model, slice, word as neighbor,
            avg(list_cosine_similarity(own.vector, vectors.vector))::float as similarity
        from staging.vectors
        semi join pool using (model, word)
        inner join own using (model, slice, seed)
        group by all
        union all
        select model, slice, neighbor, similarity from stored
        union all
        select
            model, slice, word as neighbor,
            (
                (list_dot_product(context, mean) - list_dot_product(context, centre))
                / nullif(sqrt(list_dot_product(context, context)) * list_distance(mean, centre), 0)
            )::float as similarity
        from own_contexts
        inner join staging.context_spaces using (model)
        inner join staging.context_means using (model)
        semi join pool using (model, word)
    )

    select  -- noqa: AM07
        model,
        (select any_value(wanted.target) from wanted) as word,
        slice,
        time,
        row_number() over (partition by slice order by similarity desc, neighbor asc)::integer
            as rank,
        neighbor,
        similarity
    from similarities
    inner join staging.slices using (model, slice)
    qualify rank <= how_many
    union all by name
    select error(any_value(hint) || '.') as word from wanted
    having any_value(hint) is not null and not exists (from similarities)
    order by time, rank;
