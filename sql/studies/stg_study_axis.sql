-- One row: the `direction` from the mean context of the words on side -1 to that of those on side
-- 1, and its `noise`. It is NULL, with a note, where the ends cannot be told apart.
create macro staging.study_axis(model_name, words_name, uses_name) as table
    with axis_documents as materialized (
        from staging.end_coefficients(model_name, words_name, uses_name)
    ),

    axis_uses as (
        select used.*, coefficient
        from query_table(uses_name) as used
        inner join axis_documents using (number, document)
    ),

    axis_sum as (
        select staging.weighted_sum(list(vector), list(total)) as summed
        from (
            select neighbor as number, sum(coefficient * loading) as total
            from staging.loadings_of(model_name, 'axis_uses')
            group by neighbor
        ) as totals
        inner join (from staging.context_vectors where model = model_name) as vectors using (number)
    ),

    -- A word's mean has a known noise, which grows as its documents count more unevenly.
    axis_noise as (
        select sum(part) as noise
        from (
            select noise * sum(pow(coefficient, 2)) / sum(pow(own_share, 2)) as part
            from axis_documents
            group by number, side, noise
        ) as parts
    )

    select
        noise,
        case
            when list_dot_product(summed, summed) > 2 * noise + 1e-9
                then list_dot_product(summed, summed) - noise
        end as squared_length,
        case when squared_length is not null then summed end as direction,
        case
            when (select bool_or(not asked.has_uses) from query_table(words_name) as asked)
                then 'not tested: the model has no text'
            when coalesce(noise, 0) = 0 then 'not tested: no slice has a usable word of both ends'
            when squared_length is null then 'not tested: the ends are used too much alike'
        end as note
    from axis_sum, axis_noise;
