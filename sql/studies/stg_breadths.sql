-- One row per slice of the named table of contexts: the mean cosine distance between the contexts
-- of two uses from different documents (Baes, Haslam and Vylomova 2024). It does not grow with
-- their number.
create macro staging.breadths(model_name, contexts_name) as table
    with unit_contexts as (
        select
            slice, weight,
            list_transform(range(1, len(context) + 1), lambda axis: context[axis] / whitening[axis])
                as plain
        from query_table(contexts_name), staging.context_spaces
        where model = model_name
    )

    select slice, 1 - (list_dot_product(total, total) - own) / pairs as breadth
    from (
        select
            slice,
            staging.weighted_sum(list(plain), list(weight)) as total,
            sum(weight * weight * list_dot_product(plain, plain)) as own,
            pow(sum(weight), 2) - sum(weight * weight) as pairs
        from unit_contexts
        group by slice
        having count(*) > 1
    ) as sums;
