-- One row per word, clustering and fold, from the named tables of documents' values and of slices:
-- the word's `slope` on time within strata, and the fold's `error` in it. `slice` is ''.
create macro staging.word_slopes(model_name, values_name, slices_name) as table
    with centred_values as (
        select
            number, stratum, weight, folds,
            weight / sum(weight) over by_stratum as stratum_share,
            time - sum(weight * time) over by_stratum / sum(weight) over by_stratum as lag,
            value - sum(weight * value) over by_stratum / sum(weight) over by_stratum as deviation
        from query_table(values_name)
        inner join staging.folds_of(model_name) using (document)
        inner join query_table(slices_name) using (slice)
        where not is_stray
        window by_stratum as (partition by number, stratum)
    ),

    stratum_sums as (
        select
            number, clustering, fold,
            staging.residual_correction(sum(stratum_share)) as correction,
            sum(weight * lag * deviation) as products,
            sum(weight * lag * lag) as squares
        from (
            select *, unnest(folds) as fold, unnest(range(1, len(folds) + 1)) as clustering
            from centred_values
        ) as in_folds
        group by number, clustering, fold, stratum
    )

    select
        number, '' as slice, clustering, fold,
        sum(sum(squares)) over by_word as information,
        sum(sum(products)) over by_word / information as slope,
        sum(squares) / information as influence,
        (sum(correction * products) - slope * sum(correction * squares)) / information
        * staging.residual_correction(influence) as error
    from stratum_sums
    group by number, clustering, fold
    window by_word as (partition by number, clustering)
    qualify information > 1e-9;
