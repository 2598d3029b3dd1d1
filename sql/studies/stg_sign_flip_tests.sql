-- One row per term that four folds bear on, from the named tables of shifts and of the folds' parts
-- in them: the shift's squared length less noise, its 95% bounds, and the p-value.
-- The chance of so long a sum under random signs is that of a gamma variable with the same three
-- moments, by the cube root of Wilson and Hilferty. The least favourable clustering counts.
create macro staging.sign_flip_tests(shifts_name, parts_name) as table
    with agreement_rows as materialized (
        select
            term, clustering, one.fold,
            row_number() over (partition by term, clustering order by one.fold) as place,
            list(
                list_dot_product(one.part, other.part) * (one.fold != other.fold)::integer
                order by other.fold
            ) as agreements
        from query_table(parts_name) as one
        inner join query_table(parts_name) as other using (term, clustering)
        group by term, clustering, one.fold
    ),

    flip_moments as (
        select
            term, clustering,
            2 * sum(pow(one.agreements[other.place], 2)) + 1e-30 as variance,
            8
            * sum(one.agreements[other.place] * list_dot_product(one.agreements, other.agreements))
                as third
        from agreement_rows as one
        inner join agreement_rows as other using (term, clustering)
        group by term, clustering
    ),

    flip_noise as (
        select
            term, clustering,
            any_value(square) as square,
            any_value(square) - sum(list_dot_product(part, part)) as excess,
            -- The share of a real shift that is not in the parts' own squares.
            greatest(1 - sum(leverage * leverage), 1e-9) as kept,
            -- The variance of the length, over the length squared, that a real shift adds.
            4 * sum(
                pow(
                    (list_dot_product(part, shift) - leverage * square)
                    * staging.residual_correction(leverage), 2
                ) / (square + 1e-30
                )
            ) as growth,
            1 / sum(leverage * leverage) as folds
        from query_table(parts_name)
        inner join (
            select term, shift, list_dot_product(shift, shift) as square
            from query_table(shifts_name)
        ) as squares using (term)
        group by term, clustering
    ),

    all_noise as (
        select
            *,
            greatest(square - excess / kept, 1e-15) as own_noise,
            staging.multiway_variance(list(own_noise) over (
                partition by term order by clustering
                rows between unbounded preceding and unbounded following
            )) as noise,
            4 / pow(greatest(third / pow(variance, 1.5), 0.2), 2) as shape
        from flip_noise
        inner join flip_moments using (term, clustering)
        qualify clustering = 1 or clustering < max(clustering) over (partition by term)
    ),

    scaled_tests as (
        select
            term, folds, shape,
            square - noise as estimate,
            -- The noise that this clustering does not see varies as its own does.
            sqrt(variance) / kept * greatest(1, noise / greatest(own_noise, square - excess, 1e-15))
                as null_error,
            growth * noise / own_noise * pow(staging.t_critical_value(greatest(folds - 1, 1)), 2)
                as widening,
            3 * sqrt(shape) * (
                cbrt(greatest(1 + estimate / null_error / sqrt(shape), 0)) - 1 + 1 / (9 * shape)
            ) as z,
            null_error
            * sqrt(shape)
            * (pow(1 - 1 / (9 * shape) + 1.644854 / (3 * sqrt(shape)), 3) - 1)
                as threshold
        from all_noise
    ),

    -- The bounds are the lengths from which the estimate lies just too far. Zero is ruled out
    -- exactly when p is under 0.05.
    bounded_tests as (
        select
            term,
            greatest(any_value(estimate), 0) as found,
            min(z) as z,
            min(
                found_here + widening / 2
                - sqrt(pow(widening, 2) / 4 + widening * found_here + pow(threshold, 2))
            ) as low,
            max(
                found_here + widening / 2
                + sqrt(pow(widening, 2) / 4 + widening * found_here + pow(1.96 * null_error, 2))
            ) as high
        from (select *, greatest(estimate, 0) as found_here from scaled_tests) as clipped
        group by term
        having min(folds) >= 3.999
    )

    select
        term,
        found as estimate,
        greatest(low, 0) as low,
        high,
        0.5 - sign(z) / 2 + sign(z) * staging.normal_p_value(z) / 2 as p_value
    from bounded_tests;
