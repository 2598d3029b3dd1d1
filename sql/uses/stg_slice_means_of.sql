-- One row per word, slice, clustering and fold, from the named table of a `value` for each word and
-- document: the word's `mean` in the slice, and the fold's `error` in it. As in the build's tests,
-- each stratum's own level is estimated beside a trend, and taken away.
create macro staging.slice_means_of(model_name, values_name) as table
    with dated_values as (
        select
            number, weight, value, slice, time, stratum, folds,
            time - sum(weight * time) over by_stratum / sum(weight) over by_stratum as lag,
            sum(weight * value) over by_stratum / sum(weight) over by_stratum as stratum_value
        from query_table(values_name)
        inner join staging.folds_of(model_name) using (document)
        inner join staging.slices using (model, slice)
        window by_stratum as (partition by number, stratum)
    ),

    stratum_levels as (
        select
            *,
            stratum_value - (time - lag) * sum(weight * lag * value) over by_word
            / (sum(weight * lag * lag) over by_word + 1e-4 * sum(weight) over by_word) as level,
            -- Each level that is fitted hides one document's worth of noise.
            sqrt(
                (count(*) over by_word - 1)
                / nullif(count(*) over by_word - count(distinct stratum) over by_word, 0)
            ) as inflation
        from dated_values
        window by_word as (partition by number)
    ),

    adjusted_values as (
        select
            number, slice, weight, folds, inflation,
            value - level + sum(weight * level) over own / sum(weight) over own as adjusted
        from stratum_levels
        window own as (partition by number)
    ),

    fold_sums as (
        select
            number, slice, clustering, fold, inflation,
            count(*) as fold_documents,
            sum(weight) as fold_weight,
            sum(weight * adjusted) as total
        from (
            select
                *,
                -- Where the levels hide all of the noise, there is in effect one fold.
                unnest(folds) * (inflation is not null)::integer as fold,
                unnest(range(1, len(folds) + 1)) as clustering
            from adjusted_values
        ) as in_folds
        group by number, slice, clustering, fold, inflation
    )

    select
        number, slice, clustering, fold,
        (sum(fold_documents) over by_slice)::bigint as documents,
        sum(total) over by_slice / sum(fold_weight) over by_slice as mean,
        fold_weight / sum(fold_weight) over by_slice as influence,
        coalesce(inflation, 0) * (total / fold_weight - mean) * influence
        * staging.residual_correction(influence) as error
    from fold_sums
    window by_slice as (partition by number, slice, clustering);
