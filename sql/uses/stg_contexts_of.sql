-- One row per word and document of the named table of uses: the word's mean context there.
create macro staging.contexts_of(model_name, uses_name) as table
    select
        used.number, document, weight, slice, stratum, folds,
        staging.weighted_sum(list(vector), list(loading)) as context
    from staging.loadings_of(model_name, uses_name) as used
    inner join (from staging.context_vectors where model = model_name) as neighbors
        on used.neighbor = neighbors.number
    inner join staging.folds_of(model_name) using (document)
    group by used.number, document, weight, slice, stratum, folds;
