-- One row per `text` of the named table of documents: when the sense's share there was halfway from
-- its first level to its last, with a 95% interval. The date of a first use would favour whoever
-- writes most. All values share one logistic curve, each at its own date, which is fitted on a grid
-- by quasi-likelihood. A NULL bound lies outside the corpus.
create macro staging.adoption_dates(documents_name) as table
    with timed_documents as materialized (
        select
            text, time, folds, weight,
            hits / uses as share,
            min(time) over () as earliest,
            nullif(max(time) over () - earliest, 0) as span,
            (time - earliest) / span as progress
        from query_table(documents_name)
    ),

    -- The levels are those of the first and last sixth of the time, or of 30 documents if more.
    end_levels as materialized (
        select
            any_value(earliest) as earliest,
            any_value(span) as span,
            weighted_avg(share, weight * (progress <= 1 / 6 or before < 30)::int) as first_level,
            weighted_avg(share, weight * (progress >= 5 / 6 or after < 30)::int) as last_level
        from (
            select
                *,
                rank() over (order by time) - 1 as before,
                rank() over (order by time desc) - 1 as after
            from timed_documents
        ) as ranked
        having last_level > first_level + 0.05
    ),

    time_bins as (
        select
            text,
            weighted_avg(progress, weight) as progress,
            sum(weight) as bin_weight,
            weighted_avg(share, weight) as share
        from timed_documents
        group by text, round(timed_documents.progress * 40)
    ),

    -- The curve's own levels lie a little beyond those, where it has not finished rising.
    likelihoods as materialized (
        select
            text, middle, width, bottom, top,
            sum(bin_weight * (share * ln(fitted) + (1 - share) * ln(1 - fitted))) as likelihood
        from (
            select *, bottom + (top - bottom) / (1 + exp((middle - progress) / width)) as fitted
            from time_bins
            cross join (select range / 100 as middle from range(-5, 106)) as middles
            cross join (select unnest([0.015, 0.04, 0.08, 0.15, 0.25]) as width) as widths
            cross join (
                select distinct
                    greatest(first_level - beyond * (last_level - first_level), 0.005) as bottom,
                    least(last_level + beyond * (last_level - first_level), 0.995) as top
                from end_levels, (select unnest([0, 0.1, 0.3]) as beyond) as reaches
            ) as levels
        ) as curves
        group by text, middle, width, bottom, top
    ),

    -- Dates are averaged over, as the best of each would favour a steep curve that fits its noise.
    best_curve as (
        select width, bottom, top
        from (
            select
                width, bottom, top,
                ln(sum(exp(greatest(scaled - peak, -50)))) + any_value(peak) as evidence
            from (
                select
                    *,
                    likelihood / unit as scaled,
                    max(likelihood / unit) over (partition by text, width, bottom, top) as peak
                from likelihoods
                cross join (
                    select sum(weight * weight) / sum(weight) as unit from timed_documents
                ) as units
            ) as scaled_likelihoods
            group by text, width, bottom, top
        ) as by_value
        group by width, bottom, top
        order by sum(evidence) desc, width asc, top asc
        limit 1
    ),

    profiles as materialized (
        select
            *,
            max(likelihood) over (partition by text) - likelihood as loss,
            max_by(middle, (likelihood, middle)) over (partition by text) as best
        from likelihoods
        inner join best_curve using (width, bottom, top)
    ),

    fold_residuals as materialized (
        select
            text, clustering, fold,
            sum(weight) as fold_weight,
            sum(weight * (share - fitted)) as residual,
            sum(weight * fitted * (1 - fitted)) as binomial
        from (
            select
                *,
                bottom + (top - bottom) / (1 + exp((best - progress) / width)) as fitted,
                unnest(folds) as fold,
                unnest(range(1, len(folds) + 1)) as clustering
            from timed_documents
            inner join (from profiles where middle = best) as fits using (text)
        ) as in_folds
        group by text, clustering, fold
    ),

    -- How much the folds vary for their weight: at least as much as independent uses would.
    dispersion as (
        select
            greatest(
                staging.multiway_variance(list(ratio order by clustering)),
                (select count(*) / sum(weight) from timed_documents)
            ) as dispersion
        from (
            select
                clustering,
                sum(residual * residual) / sum(binomial)
                * count(*) / greatest(count(*) - count(distinct text), 1) as ratio
            from fold_residuals
            group by clustering
        ) as ratios
    ),

    value_folds as (
        select text, min(folds) as folds
        from (
            select text, pow(sum(fold_weight), 2) / sum(pow(fold_weight, 2)) as folds
            from fold_residuals
            group by text, clustering
        ) as effective
        group by text
    ),

    dated_values as (
        select
            text, folds,
            -- The likelihood's mean, so that a value with few documents is not first by chance.
            weighted_avg(middle, exp(-least(loss / dispersion, 50))) as estimate,
            min(middle) filter (is_plausible) - 0.005 as low,
            max(middle) filter (is_plausible) + 0.005 as high
        from (
            select *, 2 * loss / dispersion <= pow(staging.t_critical_value(31), 2) as is_plausible
            from profiles, dispersion
        ) as judged
        inner join value_folds using (text)
        group by text, folds
    )

    select
        text,
        case
            when
                folds >= 3 and (low > 0 or high < 1) and estimate <= 1
                then earliest + span * estimate
        end
            as adopted,
        case when folds >= 3 and low > -0.05 then earliest + span * least(low, estimate) end
            as adopted_low,
        case when folds >= 3 and high < 1.05 then earliest + span * greatest(high, estimate) end
            as adopted_high,
        case
            when folds < 3 then 'too few independent documents'
            when low <= 0 and high >= 1 then 'the rise is too slight to date'
            when estimate > 1 then 'not adopted by the end of the corpus'
            when adopted_low is null then 'it may have been adopted earlier'
            when adopted_high is null then 'it may not have been adopted yet'
        end as note
    from dated_values, end_levels;
