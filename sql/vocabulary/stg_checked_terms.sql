-- One row: the folded `terms`, and `hint`, which says why a word of theirs that the corpus has is
-- without vectors. A word that is not in the corpus is an error, even as one of a concept's.
-- Every function plans this, so it has few joins.
create macro staging.checked_terms(model_name, first_term, second_term, third_term) as table
    with terms as (
        select
            foldings.*,
            unnest([1, 2, 3]) as place,
            regexp_split_to_array(unnest([
                staging.term_text(first_term),
                staging.term_text(second_term),
                staging.term_text(third_term)
            ]), '[|,]') as parts
        from staging.foldings
        where foldings.model = model_name
    ),

    members as (
        select
            place,
            unnest(range(len(parts))) as turn,
            staging.fold_term(
                unnest(parts), keeps_case, letters, folded_letters, ignored, joints
            ) as form
        from terms
    ),

    by_term as (
        select
            place,
            coalesce(
                string_agg(coalesce(word, nullif(members.form, '')), '|' order by turn), ''
            ) as term,
            case
                when term = '' then ''
                else arg_min(members.form, turn) filter (word is null and members.form != '')
            end as unknown_word,
            min(word || ' ' || hint) as hint
        from members
        left join staging.words on members.form = words.form and words.model = model_name
        group by place
    ),

    overall as (
        select
            list(term order by place) as terms,
            min_by(unknown_word, place) as unknown,
            min(hint) as hint
        from by_term
    ),

    -- No word is compared unless there is an unknown one.
    suggestions as (
        select
            min_by(
                word, (damerau_levenshtein(word, unknown), coalesce(frequency_rank, 1e9), word), 3
            ) as words
        from (select left(unknown, 50) as unknown from overall where unknown is not null) as typo
        inner join staging.words as known
            on known.model = model_name and form = word and jaro_similarity(word, unknown) > 0.7
    )

    select
        case
            when terms is null
                then
                    error(concat(
                        'There is no model "', model_name, '". The models are: ',
                        (select string_agg(models.model, ', ') from staging.models), '.'
                    ))
            when unknown is not null
                then
                    error(concat(
                        'Unknown word "', unknown, '": it does not occur in the corpus.',
                        ' Did you mean: ' || list_aggr(words, 'string_agg', ', ') || '?',
                        case
                            when contains(unknown, '_')
                                then ' A phrase needs --phrases when building.'
                        end
                    ))
            else terms
        end as terms,
        hint
    from overall, suggestions;
