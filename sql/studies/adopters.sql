create macro adopters(word, sense, covariate, source := 'documents', model := 'main') as table
    -- This comes first, so that no name of ours can hide the user's table.
    with source_cells as (from staging.cells_of(source, 'id', [lower(covariate)])),

    asked_words as materialized (
        from staging.study_words(model, ['word'], [staging.term_text(word)], [0], true)
    ),

    asked_values as materialized (
        from staging.covariates_of(model, 'source_cells', source, [lower(covariate)])
    ),

    asked_senses as materialized (from staging.sense_uses_of(model, 'asked_words', sense)),

    -- A number with many values is cut into fifths.
    banded_values as (
        select
            document,
            case
                when band is null then text
                else min_by(text, amount) over own || ' to ' || max_by(text, amount) over own
            end as text
        from (
            select
                *,
                case
                    when amount is not null and count(distinct text) over () > 50
                        then (rank() over (order by amount) - 1) * 5 // count(*) over ()
                end as band
            from asked_values
        ) as banded
        window own as (partition by band)
    ),

    -- Documents are weighted so that each value has the same mix of strata in every slice.
    mixed_documents as (
        select
            text, slice, time, uses, hits, valued.folds,
            sum(sqrt(uses)) over (partition by stratum) / sum(sqrt(uses)) over () as usual_mix,
            sum(sqrt(uses)) over (partition by text, slice) as cell_weight,
            sum(sqrt(uses)) over (partition by text, slice, stratum) / cell_weight as own_mix,
            sqrt(uses) * least(usual_mix / own_mix, 5) as say
        from asked_senses
        inner join banded_values using (document)
        inner join staging.covariate_folds(model, 'asked_values') as valued using (document)
        inner join staging.folds_of(model) using (document)
    ),

    asked_documents as materialized (
        select *, cell_weight * say / sum(say) over (partition by text, slice) as weight
        from mixed_documents
    )

    select
        text as value, adopted, adopted_low, adopted_high, documents, share,
        null::varchar as missing,
        case when dates.text is null then 'the sense did not spread' else note end as note
    from (
        select text, count(*) as documents, sum(hits) / sum(uses) as share
        from asked_documents
        group by text
    ) as sizes
    left join staging.adoption_dates('asked_documents') as dates using (text)
    order by adopted asc nulls last, documents desc, value asc;

comment on macro table adopters is  -- noqa: PRS
'When each value of a column took up a sense of a word, the earliest first.';
