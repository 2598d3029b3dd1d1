-- One row per word of a study's terms, folded: its `term` (from 1), its `turn` there, and its
-- `side` of an axis (1 or -1, else 0). `number` is NULL if it has no sampled uses. A term with no
-- usable word is an error. `names` are the terms' parameters. Without `needs_uses`, a vector will
-- do. A term that is the name of one of word_lists stands for its words.
create macro staging.study_words(model_name, names, texts, sides, needs_uses) as table
    with typed_terms as (
        select term, coalesce(listed, regexp_split_to_array(text, '[|,;\n]')) as parts
        from (select unnest(range(1, len(names) + 1)) as term, unnest(texts) as text) as given
        left join (
            select list as text, list(word order by position) as listed
            from word_lists
            group by list
        ) as published using (text)
    ),

    typed_words as (
        select
            term,
            unnest(range(len(parts))) as turn,
            staging.fold_term(
                unnest(parts), keeps_case, letters, folded_letters, ignored, joints
            ) as form
        from typed_terms, staging.foldings
        where foldings.model = model_name
    ),

    folded_words as (
        select
            term,
            coalesce(known.word, form) as word,
            min(turn) as turn,
            count(known.word) > 0 as is_known,
            count(known.word) > count(hint) as has_vector,
            bool_or(prefix(hint, '(count')) is not false as has_counts
        from typed_words
        left join (from staging.words where model = model_name) as known using (form)
        where form != ''
        group by term, coalesce(known.word, form)
    ),

    found_words as (
        select
            term, turn, word, is_known, has_vector, has_counts, number, band, noise, mean,
            sides[term] as side
        from folded_words
        left join (from staging.sampled_words where model = model_name) as sampled using (word)
    ),

    unusable_term as (
        select
            names[term] as name,
            min_by(word, turn) filter (not is_known) as unknown,
            array_to_string(
                list(
                    '"' || word || case
                        when not is_known then '" does not occur in the corpus'
                        when has_counts then '" is too rare, as a word needs 30 uses'
                        else '" is too rare to be published, and `semwarehouse track` adds it'
                    end
                    order by turn
                )[:5],
                '; '
            ) as causes
        from range(1, len(names) + 1) as all_terms (term)
        left join found_words using (term)
        group by term
        having count(*) filter (number is not null or (has_vector and not needs_uses)) = 0
        order by term
        limit 1
    ),

    likely_words as (
        select min_by(word, (damerau_levenshtein(word, unknown), frequency_rank), 3) as meant
        from (select left(unknown, 50) as unknown from unusable_term) as typo
        inner join staging.vocabulary
            on vocabulary.model = model_name and jaro_similarity(word, unknown) > 0.7
    ),

    model_state as (
        select
            string_agg(model, ', ' order by model) as models,
            bool_or(has_text is not false) filter (model = model_name) as has_text,
            count(unrelated) filter (model = model_name) > 0 as has_uses
        from staging.models
        left join staging.context_spaces using (model)
    ),

    refusal as (
        select
            case
                when has_text is null
                    then concat(
                            'There is no model "', model_name, '". The models are: ', models, '.'
                        )
                when needs_uses and not has_text
                    then concat(
                            'This needs text, and model ', model_name, ' has only imported vectors.'
                        )
                when needs_uses and not has_uses
                    then
                        'This file has no sampled uses: it is from an earlier release and away '
                        || 'from its folder, or no word occurs 30 times.'
                when name is not null
                    then
                        concat(
                            'No usable word in `', name, '`: ',
                            coalesce(nullif(causes, ''), 'it is empty'), '.',
                            ' Did you mean: ' || list_aggr(meant, 'string_agg', ', ') || '?'
                        )
            end as message,
            has_uses
        from model_state
        cross join likely_words
        left join unusable_term on true
    )

    select found_words.*, has_uses
    from refusal
    left join found_words on true
    -- It reads both sides, so that no plan can skip it.
    where case when message is null then term > 0 else error(message) end;
