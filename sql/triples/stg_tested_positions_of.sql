-- One row per triple of the named table of axes, and per slice and group that has the target: its
-- mean context along the axis, from +0.5 at from_word to -0.5 at to_word, with a 95% interval.
-- split and group are '' for a whole slice.
create macro staging.tested_positions_of(axes_name) as table
    with members as (
        select triple, triple.model, unnest(members, recursive := true)  -- noqa: AL03
        from query_table(axes_name)
    ),

    -- The target's overall mean less the middle of the axis is a weighted sum of words' means.
    loadings as (
        select
            triple, model, word,
            sum(side * share) as in_axis,
            sum(case when side = 0 then share else 0 end) as in_target,
            sum(abs(side) * share / 2) as in_middle
        from members
        group by all
    ),

    -- Gathered in one list, the words are known to be few, and the scan skips the others.
    -- The order makes sums the same however the table was patched.
    words as materialized (
        select unnest(list(word)) as word from members
    ),

    found_slices as materialized (
        select * from staging.context_slices
        semi join words using (word)
        order by model, word, split, "group", slice
    ),

    found_folds as materialized (
        select * from staging.context_folds
        semi join words using (word)
        order by model, word, comparison, fold
    ),

    found_counts as materialized (
        from staging.document_counts semi join words using (word)
    ),

    centres as (
        select
            triple,
            staging.weighted_sum(list(mean), list(in_target - in_middle)) as centre,
            -- What a word's noise adds to centre . direction by being in both.
            sum((in_target - in_middle) * in_axis * noise) as bias,
            sum(pow(in_target, 2) * noise) as target_noise,
            max(folds) filter (in_target > 0) - 1 as degrees
        from loadings
        inner join staging.context_means using (model, word)
        group by triple
    ),

    slices as (
        select
            triple, split, "group", slice,
            list(staging.unpacked(deviation, 10, dimensions)) as deviations,
            list(weight * scale) as coefficients,
            sum(weight) as total,
            sum(weight * weight * variance) / pow(total, 2) as variance,
            max(folds) as folds
        from members
        inner join found_slices using (model, word)
        where side = 0
        group by triple, split, "group", slice
    ),

    offsets as (
        select
            *,
            staging.weighted_sum(
                list_append(deviations::double[][], centre),
                list_append(list_transform(coefficients, lambda part: part / total), 1)
            ) as from_middle
        from slices
        inner join centres using (triple)
    ),

    located as (
        select
            triple, split, "group", slice, from_middle, direction, squared_length,
            variance / (target_noise + 1e-99) as stretch, folds, degrees,
            (list_dot_product(from_middle, direction) - bias) / squared_length as tested_position
        from offsets
        inner join query_table(axes_name) using (triple)
        where squared_length is not null
    ),

    fold_scores as (
        select
            triple, fold, scale, in_axis, in_middle, in_target,
            staging.unpacked(score, 5, dimensions) as steps
        from loadings
        inner join found_folds using (model, word)
        where comparison = 'mean'
    ),

    errors as (
        select
            triple, fold,
            staging.weighted_sum(list(steps), list(scale * in_axis)) as of_axis,
            staging.weighted_sum(list(steps), list(scale * in_middle)) as of_middle,
            staging.weighted_sum(list(steps), list(scale * in_target)) as of_target
        from fold_scores
        group by triple, fold
    ),

    -- A slice's folds are not stored: its noise has the shape of that of the target's overall mean,
    -- stretched to its own variance. The noise of the ends is added to it.
    margins as (
        select
            triple, split, "group", slice, tested_position,
            case
                when any_value(folds) >= 2.5 and any_value(degrees) >= 3
                    then
                        staging.t_critical_value(any_value(degrees)) * sqrt(sum(
                            stretch * pow(list_dot_product(of_target, direction), 2) + pow(
                                list_dot_product(of_axis, from_middle)
                                - 2 * tested_position * list_dot_product(of_axis, direction)
                                - list_dot_product(of_middle, direction),
                                2
                            )
                        )) / any_value(squared_length)
            end as margin
        from located
        inner join errors using (triple)
        group by triple, split, "group", slice, tested_position
    ),

    counts as (
        select triple, flaw, split, "group", slice, sum(documents)::bigint as documents
        from (
            select triple, flaw, triple.model, unnest(string_split(triple.target, '|')) as word
            from query_table(axes_name)
        ) as targets
        inner join found_counts using (model, word)
        group by all
    )

    select
        unnest(triple),  -- noqa: AL03
        split, "group", slice, tested_position,
        tested_position - margin as tested_position_low,
        tested_position + margin as tested_position_high,
        documents, flaw
    from counts
    left join margins using (triple, split, "group", slice);
