-- One row per row of the named table that has enough data: its `shift` of the target's contexts
-- along the triple's axis, in lengths of the axis, with the 95% margin and the p-value.
-- The table has the columns of axes_of, the `comparison` of context_folds that measures the shift's
-- noise, that comparison's `information`, a `stretch` for its errors, and `most_folds`.
-- This is a jackknife: each fold is left out of the target and of both ends at once.
create macro staging.axis_tests_of(shifts_name) as table
    with members as (
        select
            triple, triple.model, comparison, information, stretch, most_folds, squared_length,
            direction, shift,
            list_dot_product(shift, direction) / squared_length as estimate,
            unnest(members, recursive := true)  -- noqa: AL03
        from query_table(shifts_name)
        where squared_length is not null
    ),

    -- Gathered in one list, the words are known to be few, and the scan skips the others.
    found as materialized (
        from staging.context_folds
        where word in (select unnest(list(members.word)) from members)
    ),

    projected as (
        select
            triple, members.comparison, information, stretch, most_folds, squared_length, estimate,
            fold, side, share, leverage,
            staging.unpacked(score, 5, dimensions)::double[] as steps,
            scale * list_dot_product(steps, direction) as on_axis,
            scale * list_dot_product(steps, shift) as on_shift
        from members
        inner join found as folds
            on
                members.model = folds.model and members.word = folds.word
                and folds.comparison = case when side = 0 then members.comparison else 'mean' end
        -- Sums are then the same whichever way the rows were stored and joined.
        order by triple, members.comparison, fold, side, members.word
    ),

    by_fold as (
        select
            triple, comparison, information, stretch, most_folds, squared_length, estimate, fold,
            sum(case when side = 0 then leverage else 0 end) as lost,
            greatest(information - lost, information / 1e9) as kept,
            sum(case when side = 0 then on_axis else 0 end) as of_target,
            sum(side * share * (on_shift - 2 * estimate * on_axis)) as of_ends
        from projected
        group by
            triple, comparison, information, stretch, most_folds, squared_length, estimate, fold
    ),

    spread as (
        select
            triple, comparison, estimate,
            -- The floor keeps text that never varies from dividing by zero.
            sqrt(sum(pow((stretch * of_target / kept + of_ends) / squared_length, 2)) * 31 / 32)
            + 1e-12 as error,
            -- Satterthwaite: a word that a few folds dominate has few degrees of freedom.
            least(
                pow(sum(lost / pow(kept, 2)), 2) / (sum(pow(lost / pow(kept, 2), 2)) + 1e-99),
                any_value(most_folds)
            ) - 1 as degrees
        from by_fold
        group by triple, comparison, estimate
    )

    select
        triple, comparison, estimate,
        error * staging.t_critical_value(degrees) as margin,
        staging.t_p_value(t, degrees) as p_value
    from (select *, estimate / error as t from spread where degrees >= 2.999) as tested;
