-- One row per `test` of the named table (test, replicate, information, estimate) that has enough
-- data: the estimate, its 95% margin and its p-value. Replicate 0 uses every document, and each
-- of the others leaves out one fold. The rows of a concept's words are pooled.
create macro staging.jackknife_of(replicates_name) as table
    with pooled as (
        select
            test, replicate,
            sum(information) as total,
            sum(information * estimate) / nullif(total, 0) as pooled_estimate,
            -- In proportion to the fold's expected share of the jackknife's variance.
            (max(total) over (partition by test) - total) / nullif(total * total, 0) as influence
        from query_table(replicates_name)
        group by test, replicate
    ),

    spread as (
        select
            test,
            arg_min(pooled_estimate, replicate) as estimate,
            -- The floor keeps rounding from passing for change in text that never varies.
            sqrt((count(*) - 2) * var_pop(case when replicate > 0 then pooled_estimate end))
            + 1e-12 as error,
            -- Satterthwaite: a word that a few documents dominate has few degrees of freedom.
            pow(sum(influence), 2) / nullif(sum(influence * influence), 0) - 1 as degrees,
            estimate / error as t
        from pooled
        group by test
        having min(total) > 0 and degrees >= 3
    )

    select
        test, estimate,
        error * staging.t_critical_value(degrees) as margin,
        staging.t_p_value(t, degrees) as p_value
    from spread;
