-- One row per slice that tells the ends apart: the `cosine` between the axis of terms 1 and 2 and
-- that of terms 3 and 4, with its 95% margin. Noise lengthens both axes and pulls their angle
-- toward 90 degrees, so what the folds' errors add to each product is taken away.
create macro staging.axis_cosines(words_name, contexts_name) as table
    with weighted_contexts as materialized (
        select *, weight / sum(weight) over (partition by number, slice) as say
        from query_table(contexts_name)
    ),

    end_means as materialized (
        select
            slice, number, term, turn, mean,
            term < 3 as is_first,
            count(*) over (partition by slice, term) as members,
            side / members as coefficient
        from (
            select number, slice, staging.weighted_sum(list(context), list(say)) as mean
            from weighted_contexts
            group by number, slice
        ) as means
        inner join (select number, term, turn, side from query_table(words_name)) as ends
            using (number)
        qualify count(distinct term) over (partition by slice) = 4
    ),

    word_folds as materialized (
        select
            number, slice, clustering, fold,
            sum(say) as influence,
            any_value(inflation) * staging.residual_correction(influence) as correction,
            staging.weighted_sum(list(context), list(say)) as total
        from (
            select *, unnest(folds) as fold, unnest(range(1, len(folds) + 1)) as clustering
            from weighted_contexts
        ) as in_folds
        group by number, slice, clustering, fold
    ),

    -- A fold's error in an axis is the sum of these vectors, each times its `part`.
    error_terms as materialized (
        select
            slice, clustering, fold, is_first, number, members,
            abs(coefficient) * influence / 2 as share,
            unnest([total, mean]) as vector,
            coefficient * correction * unnest([1, -influence]) as part
        from word_folds
        inner join end_means using (number, slice)
    ),

    fold_noise as (
        select
            slice, clustering,
            sum(list_dot_product(one, one)) as of_first,
            sum(list_dot_product(other, other)) as of_second,
            coalesce(sum(list_dot_product(one, other)), 0) as of_both
        from (
            select
                slice, clustering,
                any_value(error) filter (is_first) as one,
                any_value(error) filter (not is_first) as other
            from (
                select
                    slice, clustering, fold, is_first,
                    staging.weighted_sum(list(vector), list(part)) as error
                from error_terms
                group by slice, clustering, fold, is_first
            ) as axis_errors
            group by slice, clustering, fold
        ) as paired_errors
        group by slice, clustering
    ),

    axis_products as (
        select
            slice, one, other,
            list_dot_product(one, one) - first_noise as first_square,
            list_dot_product(other, other) - second_noise as second_square,
            list_dot_product(one, other) - shared_noise as product
        from (
            select
                slice,
                staging.weighted_sum(list(mean), list(coefficient * is_first::integer)) as one,
                staging.weighted_sum(list(mean), list(coefficient * (term > 2)::integer)) as other
            from end_means
            group by slice
        ) as both_axes
        inner join (
            select
                slice,
                staging.multiway_variance(list(of_first order by clustering)) as first_noise,
                staging.multiway_variance(list(of_second order by clustering)) as second_noise,
                max_by(of_both, of_first + of_second) as shared_noise
            from fold_noise
            group by slice
        ) as noises using (slice)
        where first_square > first_noise / 2 + 1e-9 and second_square > second_noise / 2 + 1e-9
    ),

    gradients as materialized (
        select
            slice,
            1 / sqrt(first_square * second_square) as scale,
            product * scale as cosine,
            unnest([true, false]) as is_first,
            unnest([
                staging.weighted_sum([other, one], [scale, -cosine / first_square]),
                staging.weighted_sum([one, other], [scale, -cosine / second_square])
            ]) as gradient
        from axis_products
    ),

    -- The first subject is the cosine. The others are what each word of a list adds to it alone.
    cosine_errors as (
        select
            { 'slice': slice, 'number': unnest([null, number * sign(members - 1)]) } as subject,
            clustering, fold,
            part * list_dot_product(vector, gradient) as error,
            share as influence
        from error_terms
        inner join gradients using (slice, is_first)
    ),

    document_variances as (
        select
            subject.slice,
            any_value(variance) filter (subject.number is null) as joint,
            coalesce(sum(variance) filter (subject.number > 0), 0) as separate,
            any_value(degrees) filter (subject.number is null) as document_degrees
        from staging.variances_of('cosine_errors')
        group by subject.slice
    ),

    -- The jackknife over turns in the lists, which leaves paired words out together.
    word_variances as (
        select slice, sum(pull * pull) as word_variance, min(members) - 1 as word_degrees
        from (
            select slice, sum(pull) as pull, min(members) as members
            from (
                select
                    slice, is_first, turn, members,
                    coefficient * sqrt(members / (members - 1)) * (
                        list_dot_product(mean, gradient)
                        - avg(list_dot_product(mean, gradient)) over (partition by slice, term)
                    ) as pull
                from end_means
                inner join gradients using (slice, is_first)
                where members > 1
            ) as word_pulls
            group by slice, is_first, turn
        ) as turn_pulls
        group by slice
    )

    select
        slice, cosine,
        sqrt(
            pow(staging.margin(joint, document_degrees), 2) + coalesce(
                pow(staging.t_critical_value(word_degrees), 2)
                * greatest(word_variance - separate, 0),
                0
            )
        ) as margin
    from gradients
    inner join document_variances using (slice)
    left join word_variances using (slice)
    where is_first;
