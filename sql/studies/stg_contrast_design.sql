-- One row per term and document of the second named table, for context_regression. The first has
-- covariates_of all documents. A category's values are each set against the commonest. A number
-- is in standard deviations. Cells are the mixes of the controls, which `within` names.
-- noqa: disable=RF05
create macro staging.contrast_design(model_name, covariates_name, contexts_name, covariate_name)
as table
    with covariate_values as materialized (
        select document, text, amount, slice, levels, date
        from query_table(covariates_name)
        inner join staging.folds_of(model_name) using (document)
        inner join (
            select "#row" as document, date from staging.documents where "#model" = model_name
        ) as dated using (document)
        where name = covariate_name
    ),

    value_spans as (
        select
            text,
            count(*) as size,
            count(*) filter (
                document in (select used.document from query_table(contexts_name) as used)
            ) as having_word,
            min(date) > max(max(date)) over (
                order by min(date), text rows between unbounded preceding and 1 preceding
            ) as comes_after
        from covariate_values
        group by text
    ),

    covariate_kind as materialized (
        select
            count(amount) > 0 and count(distinct text) > 2 as is_number,
            stddev_samp(amount) as spread,
            -- One that restates the date, as a year or an era does, is compared across slices.
            case
                when
                    is_number
                    then coalesce(abs(corr(amount, staging.year_number(date))) > 0.99, false)
                else (select bool_and(comes_after) from value_spans)
            end as is_time,
            (select max_by(text, (having_word >= 4, size, text)) from value_spans) as commonest
        from covariate_values
    ),

    -- The slice and the build's controls are held fixed, unless that would fix the covariate too.
    usual_controls as materialized (
        select
            document, text,
            unnest(list_prepend('slice', controls)) as name,
            unnest(list_prepend(slice, levels::varchar[])) as level
        from covariate_values, staging.context_spaces
        where model = model_name
    ),

    kept_controls as (
        select name
        from usual_controls, covariate_kind
        group by name, is_time
        having count(distinct row(level, text)) > count(distinct level)
            and not (is_time and name = 'slice')
    ),

    word_documents as (
        select distinct document from query_table(contexts_name)
    ),

    -- A number with many values is held fixed within bands, which narrow as documents allow.
    asked_controls as materialized (
        select
            document, name, amount,
            case
                when amount is null or count(distinct text) over by_name <= 50 then text
                else floor(
                        (rank() over (partition by name order by amount) - 1)
                        / count(*) over by_name
                        * greatest(5, sqrt(count(*) over by_name) / 2)
                    )::varchar
            end as level
        from query_table(covariates_name)
        semi join word_documents using (document)
        where name != covariate_name
        window by_name as (partition by name)
    ),

    held_fixed as materialized (
        select document, name, level from asked_controls
        union
        select document, name, level
        from usual_controls
        semi join kept_controls using (name)
        semi join word_documents using (document)
    ),

    placed_documents as materialized (
        select
            number,
            document,
            text,
            covariate_values.amount,
            cell,
            folds,
            coalesce(trend, 0) as trend
        from (select number, document from query_table(contexts_name)) as used
        inner join covariate_values using (document)
        inner join staging.covariate_folds(model_name, 'covariate_values') using (document)
        left join (
            select document, list((name, level) order by name, level) as cell
            from held_fixed
            group by document
        ) as cells using (document)
        -- Within its bands, the first such number is also fitted as a line.
        left join (
            select document, amount as trend
            from asked_controls
            where name = (
                    select min(named.name)
                    from asked_controls as named
                    where named.amount is not null
                )
        ) as trends using (document)
    ),

    terms as (
        select distinct
            case when is_number then covariate_name else text end as term,
            case when is_number then format('{:.3g} less', spread) else commonest end as baseline,
            unnest(case when is_number then [text] else [text, commonest] end) as text,
            is_number, spread
        from placed_documents, covariate_kind
        where is_number or text != commonest
    )

    select
        term, baseline, number, document, cell, trend, folds,
        0 as bend,
        case when is_number then amount / spread else (text = term)::double end as x,
        is_number or text = term as is_of_term,
        (select staging.name_all(list(name)) from held_fixed) as within
    from placed_documents
    inner join terms using (text);
