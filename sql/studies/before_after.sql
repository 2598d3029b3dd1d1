create macro before_after(word, date, years := 5, model := 'main') as table
    with asked_words as materialized (
        from staging.study_words(model, ['word'], [staging.term_text(word)], [0], true)
    ),

    asked_window as materialized (from staging.event_window(model, date, years)),

    all_uses as materialized (from staging.uses_of(model, 'asked_words')),

    window_uses as (from all_uses semi join asked_window using (document)),

    asked_uses as (from staging.thinned(model, 'window_uses', 5000)),

    asked_contexts as materialized (from staging.contexts_of(model, 'asked_uses')),

    -- A trend may bend, unless the dates are too few to tell a bend from a step.
    asked_design as materialized (
        select
            'after' as term, number, document, stratum as cell, x, trend, folds,
            trend * trend * (count(distinct trend) over () > 3)::integer as bend
        from asked_window
        inner join (select number, document from asked_contexts) as used using (document)
    ),

    asked_shifts as materialized (
        from staging.context_regression(model, 'asked_design', 'asked_contexts')
    ),

    -- Where a slice was sampled, its documents are known up to the last one that was kept.
    last_known as (
        select slice, min(last_document) as last_document
        from (
            select slice, max(document) as last_document
            from all_uses
            inner join staging.folds_of(model) using (document)
            where share < 1
            group by number, slice
        ) as by_word
        group by slice
    ),

    counted_documents as materialized (
        select stratum, folds, x, trend, tokens, coalesce(uses, 0) as uses
        from asked_window
        left join last_known using (slice)
        left join (
            select document, sum(occurrences / sampled) as uses from all_uses group by document
        ) as counts using (document)
        where (document > last_document) is not true
    ),

    sizes as (
        select
            count(distinct document) as documents,
            count(distinct document) filter (x = 0) as documents_before,
            count(distinct document) filter (x = 1) as documents_after
        from asked_design
    ),

    described as (
        select
            string_agg(asked_words.word, '|' order by turn) as asked,
            staging.name_all(list(asked_words.word) filter (number is null)) as missing
        from asked_words
    )

    select
        asked as word,
        'from ' || first_day as term,
        distance, distance_low, distance_high, p_value, more_like, less_like,
        ratio as frequency_ratio,
        ratio / factor as frequency_ratio_low,
        ratio * factor as frequency_ratio_high,
        documents, documents_before, documents_after, missing,
        case
            when dates < 3 then 'a step cannot be told from a trend with two dates: use more years'
            when documents_before = 0 then 'no document has the word in the years before'
            when documents_after = 0 then 'no document has the word in the years after'
            when p_value is null then 'too few independent documents'
        end as note
    from described
    cross join sizes
    cross join (
        select any_value(first_day) as first_day, count(distinct trend) as dates from asked_window
    ) as event
    cross join staging.rate_step('counted_documents')
    left join (select * exclude (term) from asked_shifts) as shifts on true
    left join (
        select more_like, less_like from staging.shift_words(model, 'asked_shifts', 'asked_words')
    ) as likeness on true;

comment on macro table before_after is  -- noqa: PRS
'The step in a word''s use and frequency at a date, beyond the trend through the years around it.';
