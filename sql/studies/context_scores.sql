create macro context_scores(word, lexicon, model := 'main') as table
    -- This comes first, so that no name of ours can hide the user's table.
    with lexicon_cells as (from staging.cells_of(lexicon, 'word', ['score'])),

    asked_words as materialized (
        from staging.study_words(model, ['word'], [staging.term_text(word)], [0], true)
    ),

    asked_lexicon as materialized (from staging.lexicon_of(model, 'lexicon_cells', lexicon)),

    -- Thirty-odd ordinary words, from all of the first 2,000, show how the whole corpus drifts.
    -- The asked words are one, with the number 0.
    read_words as materialized (
        select number, 0 as read_as from asked_words where number is not null
        union all
        select number, number as read_as
        from staging.sampled_words
        anti join asked_words using (number)
        where sampled_words.model = model and number <= 2000
        qualify number % ceil(count(*) over () / 32) = 0
    ),

    read_uses as materialized (from staging.uses_of(model, 'read_words')),

    scored_documents as materialized (
        select
            read_as as number, document,
            avg(score) as value,
            any_value(weight) as full_weight,
            full_weight * count(score) / count(*) as weight
        from (select number, document, weight, unnest(neighbors) as neighbor from read_uses) as near
        inner join read_words using (number)
        left join (select number as neighbor, score from asked_lexicon) as scores using (neighbor)
        where neighbor > 0
        group by read_words.number, read_as, document
    ),

    matched_documents as (from scored_documents where value is not null),

    asked_means as materialized (from staging.slice_means_of(model, 'matched_documents')),

    word_means as (
        select distinct number, slice, documents, mean from asked_means where clustering = 1
    ),

    own_errors as (select *, slice as subject from asked_means where number = 0),

    corpus_drift as (
        select
            slice,
            weighted_avg(deviation, documents) as drift,
            sum(pow(documents * (deviation - centre), 2)) / pow(sum(documents), 2) as drift_variance
        from (
            select
                *,
                sum(documents * deviation) over by_slice / sum(documents) over by_slice as centre
            from (
                select
                    slice, documents,
                    mean - sum(documents * mean) over own / sum(documents) over own as deviation
                from word_means
                where number != 0
                window own as (partition by number)
            ) as deviations
            window by_slice as (partition by slice)
        ) as centred
        group by slice
    ),

    own_uses as (from read_uses semi join asked_words using (number)),

    thinned_uses as (from staging.thinned(model, 'own_uses', 5000)),

    own_contexts as (from staging.contexts_of(model, 'thinned_uses')),

    coverages as (
        select
            slice,
            sum(weight) / sum(full_weight) as coverage,
            count(distinct document) as documents
        from scored_documents
        inner join staging.folds_of(model) using (document)
        where number = 0
        group by slice
    ),

    lacking as (
        select
            list(asked.word order by not is_asked, asked.word) as words,
            count(*) filter (not is_asked) as unused
        from (
            select asked_words.word, true as is_asked from asked_words where number is null
            union all
            select asked_lexicon.word, false as is_asked from asked_lexicon where number is null
        ) as asked
    )

    select
        slice, time,
        mean - coalesce(drift, 0) as score,
        score - staging.margin(variance + coalesce(drift_variance, 0), degrees) as score_low,
        score + staging.margin(variance + coalesce(drift_variance, 0), degrees) as score_high,
        mean as raw_score, coverage, breadth,
        coalesce(documents, 0) as documents,
        nullif(array_to_string(words[:50], ', '), '') as missing,
        staging.notes([
            staging.interval_note(score, score_low),
            case when unused > 50 then format('the corpus lacks {:,} scored words', unused) end
        ]) as note
    from (select slice, time from staging.slices where slices.model = model) as all_slices
    left join (select slice, mean from word_means where number = 0) as own using (slice)
    left join (
        select subject as slice, variance, degrees from staging.variances_of('own_errors')
    ) as variances using (slice)
    left join corpus_drift using (slice)
    left join coverages using (slice)
    left join staging.breadths(model, 'own_contexts') using (slice)
    cross join lacking
    order by time;

comment on macro table context_scores is  -- noqa: PRS
'The mean score of a word''s neighbours in each slice, from a table of word and score.';
