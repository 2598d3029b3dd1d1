-- One row per word on side 0 and document: its context's dot product with the axis.
create macro staging.along_axis(model_name, words_name, uses_name, axis_name) as table
    with target_uses as (
        from query_table(uses_name) as used
        where used.number in (
                select asked.number from query_table(words_name) as asked where side = 0
            )
    ),

    neighbor_scores as (
        select number as neighbor, list_dot_product(vector::double[], direction) as score
        from staging.context_vectors, query_table(axis_name)
        where model = model_name and direction is not null
    )

    select number, document, weight, occurrences, share, sum(loading * score) as along
    from staging.loadings_of(model_name, 'target_uses')
    inner join neighbor_scores using (neighbor)
    group by number, document, weight, occurrences, share;
