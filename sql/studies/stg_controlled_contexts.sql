-- The named table of contexts, less each stratum's own level, which is estimated beside a trend as
-- in slice_means_of. The levels hide some noise, so errors must be multiplied by `inflation`.
create macro staging.controlled_contexts(model_name, contexts_name) as table
    with dated_contexts as materialized (
        select
            number, document, weight, slice, stratum, folds, context,
            weight / sum(weight) over by_stratum as say,
            weight / sum(weight) over by_word as word_say,
            time - sum(weight * time) over by_stratum / sum(weight) over by_stratum as lag,
            time - lag - sum(weight * time) over by_word / sum(weight) over by_word as lateness,
            count(*) over by_word as documents,
            count(distinct stratum) over by_word as strata
        from query_table(contexts_name)
        inner join (select slice, time from staging.slices where model = model_name) as dated
            using (slice)
        window by_word as (partition by number), by_stratum as (partition by number, stratum)
    ),

    word_fits as (
        select
            number,
            staging.weighted_sum(list(context), list(word_say)) as word_mean,
            staging.weighted_sum(list(context), list(word_say * lag)) as rise,
            sum(word_say * lag * lag) + 1e-4 as spread
        from dated_contexts
        where strata > 1
        group by number
    ),

    stratum_levels as (
        select
            number, stratum,
            staging.weighted_sum([mean, word_mean, rise], [1, -1, -lateness / spread]) as level
        from (
            select
                number, stratum,
                any_value(lateness) as lateness,
                staging.weighted_sum(list(context), list(say)) as mean
            from dated_contexts
            where strata > 1
            group by number, stratum
        ) as stratum_means
        inner join word_fits using (number)
    )

    select
        number, document, weight, slice, folds,
        case
            when strata > 1 then staging.weighted_sum([context, level], [1, -1]) else context
        end as context,
        sqrt((documents - 1) / (documents - strata)) as inflation
    from dated_contexts
    left join stratum_levels using (number, stratum)
    where documents > strata;
