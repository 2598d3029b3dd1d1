-- One row per document and column in `names`, which are in lower case: its `text`, and its `amount`
-- if it is a number or a date. The first name is the covariate, and any others are controls.
-- A blank is no value.
-- The named table has the cells of the user's `source_name`, which come before the corpus's own.
-- noqa: disable=RF05
create macro staging.covariates_of(model_name, cells_name, source_name, names) as table
    with own_cells as (
        select "#row" as document, name, text, type
        from query_table(cells_name) as cells
        inner join staging.documents on cells.row_key = documents.id
        where "#model" = model_name and source_name != 'documents'
    ),

    keyed_documents as (
        select *, "#row" as "#document" from staging.documents where "#model" = model_name
    ),

    -- The build stored "Case Name" as case_name.
    stored_cells as (
        select row_key::integer as document, asked as name, text, type
        from staging.cells_of(
                'keyed_documents', '#document',
                list_transform(names, lambda title: replace(trim(title), ' ', '_'))
            )
        inner join (select distinct unnest(names) as asked) as asked_names
            on name = replace(trim(asked), ' ', '_')
    ),

    all_cells as materialized (
        select distinct document, name, nullif(trim(text), '') as text, type from own_cells
        union all
        select document, name, nullif(trim(text), '') as text, type
        from stored_cells
        where name not in (select own_cells.name from own_cells)
    ),

    -- A column of text in which every value is a date, such as 2008-09-15, is a column of dates.
    dated_columns as (
        select name
        from all_cells
        where text is not null
        group by name
        having bool_and(
                regexp_matches(text, '^\d{4}-\d\d-\d\d') and try_cast(text as date) is not null
            )
    ),

    column_faults as (
        select
            case
                -- The words' own check says why the model has none.
                when not exists (from keyed_documents) then null
                when source_name != 'documents' and not exists (from own_cells)
                    then
                        concat(
                            'No document has a row of ',
                            source_name,
                            '. It needs a column id with ',
                            'the ids of documents, and the column "', names[1], '".'
                        )
                when count(document) = 0
                    then
                        concat(
                            'There is no column "', name, '" in ', source_name,
                            '. DESCRIBE ', source_name, ' lists its columns.'
                        )
                when count(document) > count(distinct document)
                    then concat(source_name, ' has several values of "', name, '" for one id.')
                when name = names[1] and list_contains(names[2:], name)
                    then concat('"', name, '" cannot be both the covariate and a control.')
                when name = names[1] and count(distinct text) < 2
                    then
                        concat(
                            'The covariate "', name, '" is constant: ',
                            coalesce('it is always ' || any_value(text), 'it has no values'), '.'
                        )
            end as message
        from (select distinct coalesce(unnest(names), '') as name) as wanted
        left join all_cells using (name)
        group by name
    )

    select
        document, name, text,
        case
            when
                regexp_matches(type, '^(DATE|TIMESTAMP)') or name in (from dated_columns)
                then staging.year_number(try_cast(text[:10] as date))
            when regexp_matches(
                    type, '^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*)$'
                )
                then text::double
        end as amount
    from (select min(message) as message from column_faults) as refusal
    left join all_cells on true
    where
        case
            when message is null then text is not null and isfinite(amount) is not false
            else error(message)
        end;
