-- noqa: disable=LT02
create macro contrast(word, covariate, controls := [], source := 'documents', model := 'main')
as table
    -- This comes first, so that no name of ours can hide the user's table.
    with source_cells as (
        from staging.cells_of(source, 'id', staging.column_names(covariate, controls))
    ),

    asked_words as materialized (
        from staging.study_words(model, ['word'], [staging.term_text(word)], [0], true)
    ),

    asked_covariates as materialized (
        from staging.covariates_of(
            model, 'source_cells', source, staging.column_names(covariate, controls)
        )
    ),

    all_uses as (from staging.uses_of(model, 'asked_words')),

    asked_uses as (from staging.thinned(model, 'all_uses', 5000)),

    asked_contexts as materialized (from staging.contexts_of(model, 'asked_uses')),

    asked_design as materialized (
        from staging.contrast_design(model, 'asked_covariates', 'asked_contexts', lower(covariate))
    ),

    asked_shifts as materialized (
        from staging.context_regression(model, 'asked_design', 'asked_contexts')
    ),

    sizes as (
        select
            term, baseline, within,
            count(distinct document) filter (is_of_term) as documents,
            nullif(count(distinct document) filter (not is_of_term), 0) as baseline_documents
        from asked_design
        group by term, baseline, within
    ),

    lacking as (
        select
            staging.name_all(list(asked_words.word) filter (number is null)) as missing,
            string_agg(asked_words.word, '|' order by turn) as asked,
            (select count(*) from asked_covariates) as valued
        from asked_words
    )

    select
        term, baseline, distance, distance_low, distance_high, p_value, more_like, less_like,
        documents, baseline_documents, within, missing,
        case
            when p_value is null
                then 'too few independent documents' || coalesce(' share a ' || within, '')
        end as note
    from lacking
    left join sizes on true
    left join asked_shifts using (term)
    left join staging.shift_words(model, 'asked_shifts', 'asked_words') using (term)
    where
        case
            when term is not null then valued > 0
            else error(concat(
                'The covariate "', covariate, '" is constant in the documents that have "',
                asked, '".'
            ))
        end
    order by documents desc, term asc;

comment on macro table contrast is  -- noqa: PRS
'How far a word''s use differs with any column of documents, or of a table that has their ids.';
