-- One row per use of the named table and neighbour. A word's context in a document is the sum of
-- its neighbours' context_vectors, each times its `loading`.
create macro staging.loadings_of(model_name, uses_name) as table
    select
        used.* exclude (neighbors),
        unnest(neighbors) as neighbor,
        scale * unnest(closeness) as loading
    from query_table(uses_name) as used
    cross join (select closeness from staging.context_spaces where model = model_name) as spaces;
