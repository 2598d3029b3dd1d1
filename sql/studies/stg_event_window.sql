-- One row per document within `span` years of the event: x is 1 from that day on, and trend is the
-- time since, in spans. The event is a date, a year or a month, such as 2008-09.
-- noqa: disable=RF05
create macro staging.event_window(model_name, event, span) as table
    with event_day as (
        select
            trim(event::varchar) as typed,
            case
                when regexp_matches(typed, '^-?\d{1,4}$') then make_date(typed::integer, 1, 1)
                when regexp_matches(typed, '^\d{4}-\d\d$') then try_cast(typed || '-01' as date)
                when regexp_matches(typed, '^\d{4}-') then try_cast(typed as date)
            end as first_day
    ),

    window_documents as materialized (
        select
            "#row" as document, tokens,
            (documents.date >= first_day)::integer as x,
            (staging.year_number(documents.date) - staging.year_number(first_day))
            / nullif(try_cast(span as double), 0) as trend
        from staging.documents, event_day
        where "#model" = model_name and trend >= -1 and trend < 1
    ),

    window_fault as (
        select
            case
                when first_day is null
                    then concat(
                            'Cannot read "',
                            typed,
                            '" as a date. Write 2008, 2008-09 or 2008-09-15.'
                        )
                when
                    (try_cast(span as double) > 0) is not true
                    then 'years must be a number above 0.'
                when (select count(distinct x) from window_documents) < 2
                    then
                        concat(
                            'This needs documents both before and after ', first_day, ', within ',
                            span, ' years. The corpus runs from ', earliest, ' to ', latest, '.'
                        )
            end as message,
            first_day
        from event_day, (
            select min(date) as earliest, max(date) as latest
            from staging.documents
            where "#model" = model_name
        ) as extent
        where earliest is not null
    )

    select first_day, document, slice, stratum, folds, tokens, x, trend
    from window_fault
    left join window_documents on true
    left join staging.folds_of(model_name) using (document)
    where case when message is null then x >= 0 else error(message) end;
