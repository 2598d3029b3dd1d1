-- One row per term: the regression of a word's contexts on `x`, within each `cell` and beside a
-- `trend` and its `bend` (Rodriguez, Spirling and Stewart 2023). The named tables have those for
-- each term, word and document, with its `folds`, and the contexts. The coefficient is a `shift`,
-- and the sum of a part from each fold. The parts' own squared lengths are its noise, and the
-- p-value is that of flipping their signs, as in the build's tests.
create macro staging.context_regression(model_name, design_name, contexts_name) as table
    with within_cells as (
        select
            term, number, document, design.folds, weight, context,
            dense_rank() over (order by number, cell) as cell_number,
            weight / sum(weight) over by_cell as say,
            x - sum(weight * x) over by_cell / sum(weight) over by_cell as x_within,
            trend - sum(weight * trend) over by_cell / sum(weight) over by_cell as lag,
            bend - sum(weight * bend) over by_cell / sum(weight) over by_cell as bend_within
        from query_table(design_name) as design
        inner join
            (select number, document, weight, context from query_table(contexts_name)) as used
            using (number, document)
        window by_cell as (partition by term, number, cell)
        qualify max(x) over by_cell > min(x) over by_cell
            or max(trend) over by_cell > min(trend) over by_cell
    ),

    beside_trend as (
        select
            *,
            weight * lag / (sum(weight * lag * lag) over by_term + 1e-12) as trend_coefficient,
            x_within - lag * sum(weight * lag * x_within) over by_term
            / (sum(weight * lag * lag) over by_term + 1e-12) as x_beside,
            bend_within - lag * sum(weight * lag * bend_within) over by_term
            / (sum(weight * lag * lag) over by_term + 1e-12) as bow
        from within_cells
        window by_term as (partition by term)
    ),

    beside_bend as (
        select
            *,
            weight * bow / (sum(weight * bow * bow) over by_term + 1e-12) as bend_coefficient,
            x_beside - bow * sum(weight * bow * x_beside) over by_term
            / (sum(weight * bow * bow) over by_term + 1e-12) as x_left
        from beside_trend
        window by_term as (partition by term)
    ),

    coefficients as materialized (
        select
            *,
            weight * x_left / sum(weight * x_left * x_left) over by_term as coefficient
        from beside_bend
        window by_term as (partition by term)
        qualify sum(weight * x_left * x_left) over by_term
            > 1e-6 * sum(weight * x_within * x_within) over by_term
    ),

    fits as materialized (
        select
            term,
            staging.weighted_sum(list(context), list(coefficient)) as shift,
            staging.weighted_sum(list(context), list(trend_coefficient)) as slope,
            staging.weighted_sum(list(context), list(bend_coefficient)) as curvature
        from coefficients
        group by term
    ),

    cell_means as (
        select term, cell_number, staging.weighted_sum(list(context), list(say)) as mean
        from coefficients
        group by term, cell_number
    ),

    -- A fold pulls its cell's mean toward itself, so how far it lies from that mean is scaled up.
    corrected as materialized (
        select
            term, clustering, fold, cell_number, context, lag, bow,
            coefficient * x_left as leverage,
            coefficient + (staging.residual_correction(sum(say) over own) - 1)
            * sum(coefficient) over own * say / sum(say) over own as part
        from (
            select *, unnest(folds) as fold, unnest(range(1, len(folds) + 1)) as clustering
            from coefficients
        ) as in_folds
        window own as (partition by term, clustering, fold, cell_number)
    ),

    fold_terms as (
        select term, clustering, fold, context as vector, part, leverage from corrected
        union all
        select term, clustering, fold, mean as vector, -part as part, 0 as leverage
        from (
            select term, clustering, fold, cell_number, sum(part) as part
            from corrected
            group by all
        ) as of_cells
        inner join cell_means using (term, cell_number)
        union all
        select
            term, clustering, fold,
            unnest([slope, curvature]) as vector,
            -unnest(parts) as part,
            0 as leverage
        from (
            select term, clustering, fold, [sum(part * lag), sum(part * bow)] as parts
            from corrected
            group by term, clustering, fold
        ) as of_trend
        inner join fits using (term)
    ),

    fold_parts as materialized (
        select
            term, clustering, fold,
            sum(leverage) as leverage,
            staging.weighted_sum(list(vector), list(part)) as part
        from fold_terms
        group by term, clustering, fold
    )

    select
        term, shift, p_value,
        sqrt(estimate) / unrelated as distance,
        sqrt(low) / unrelated as distance_low,
        sqrt(high) / unrelated as distance_high
    from staging.sign_flip_tests('fits', 'fold_parts')
    inner join fits using (term)
    cross join (select unrelated from staging.context_spaces where model = model_name) as spaces;
