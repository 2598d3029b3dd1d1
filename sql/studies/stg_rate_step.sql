-- One row: the `ratio` by which a rate steps at x = 1, beside a trend and within strata, with its
-- 95% `factor`. The named table has each document's stratum, folds, x, trend, tokens and uses.
-- This is a Poisson regression, by Newton's method, with a jackknife over the folds.
create macro staging.rate_step(documents_name) as table
    with recursive rate_cells as materialized (
        select stratum, x, trend, sum(tokens) as tokens, sum(uses) as uses
        from query_table(documents_name)
        where tokens > 0
        group by stratum, x, trend
        qualify sum(sum(uses)) over (partition by stratum) > 0
    ),

    newton as (
        select 0 as round, 0::double as step, 0::double as slope, 1::double as moved
        union all
        select
            round + 1 as round,
            step + step_change / greatest(1, change) as step,
            slope + slope_change / greatest(1, change) as slope,
            change as moved
        from (
            select
                round, step, slope,
                sum(expected * dx * dx) as xx,
                sum(expected * dx * dt) as xt,
                sum(expected * dt * dt) as tt,
                nullif(greatest(xx * tt - xt * xt - 1e-9 * xx * tt, 0), 0) as determinant,
                (tt * sum(uses * dx) - xt * sum(uses * dt)) / determinant as step_change,
                (xx * sum(uses * dt) - xt * sum(uses * dx)) / determinant as slope_change,
                abs(step_change) + abs(slope_change) as change
            from (
                select
                    *,
                    exposure * sum(uses) over own / sum(exposure) over own as expected,
                    x - sum(exposure * x) over own / sum(exposure) over own as dx,
                    trend - sum(exposure * trend) over own / sum(exposure) over own as dt
                from (
                    select *, tokens * exp(step * x + slope * trend) as exposure
                    from newton, rate_cells
                    where round < 20 and moved > 1e-5
                ) as exposed
                window own as (partition by stratum)
            ) as fitted
            group by round, step, slope
        ) as changes
    ),

    -- It does not settle where the word is absent from one side.
    fitted_documents as (
        select
            step, folds, uses,
            exposure * sum(uses) over own / sum(exposure) over own as expected,
            x - sum(exposure * x) over own / sum(exposure) over own as dx,
            trend - sum(exposure * trend) over own / sum(exposure) over own as dt
        from (
            select *, tokens * exp(step * x + slope * trend) as exposure
            from query_table(documents_name), newton
            where moved <= 1e-5 and tokens > 0
        ) as exposed
        window own as (partition by stratum)
    ),

    fold_scores as (
        select
            step as subject, clustering, fold,
            sum(sum(expected * x_left * x_left)) over (partition by clustering) as information,
            sum(expected * x_left * x_left) / information as influence,
            sum(x_left * (uses - expected)) / information
            * pow(staging.residual_correction(influence), 2) as error
        from (
            select
                *, unnest(folds) as fold, unnest(range(1, len(folds) + 1)) as clustering
            from (
                select
                    *,
                    dx
                    - dt
                    * sum(expected * dx * dt) over ()
                    / sum(expected * dt * dt) over () as x_left
                from fitted_documents
            ) as beside_trend
        ) as in_folds
        group by step, clustering, fold
    )

    select
        exp(any_value(subject)) as ratio,
        -- Counts vary at least as Poisson's do.
        exp(any_value(staging.margin(greatest(variance, min_variance), degrees))) as factor
    from staging.variances_of('fold_scores')
    cross join (select 1 / max(information) as min_variance from fold_scores) as poisson;
