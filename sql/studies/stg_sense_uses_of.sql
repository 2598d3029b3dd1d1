-- One row per document that has the one word of the named table: its `uses`, the `hits` among them
-- that have this sense, and its `time`. These are expected counts: a leader's early uses are
-- seldom confident, as the sense was rare then.
-- noqa: disable=RF05
create macro staging.sense_uses_of(model_name, words_name, sense_number) as table
    with word_senses as materialized (
        select "#row" as document, sense, uses as expected
        from staging.sense_documents
        where model = model_name
            and word in (select asked.word from query_table(words_name) as asked)
        -- The corpus's own senses, unless only a pretrained encoder has any.
        qualify encoder = first(encoder order by encoder != 'corpus', encoder) over ()
    ),

    sense_fault as (
        select
            case
                when count(*) > 1 then 'Senses belong to one word, and not to a list.'
                when not exists (from word_senses)
                    then
                        concat(
                            'The senses of "', any_value(word), '" are not stored. ',
                            '`semwarehouse senses DIR WORD` finds them.'
                        )
                when not exists (from word_senses where sense = try_cast(sense_number as integer))
                    then
                        concat(
                            '"',
                            any_value(word),
                            '" has no sense ',
                            sense_number,
                            '. Its senses are: ',
                            (select staging.name_all(list(sense)) from word_senses), '.'
                        )
            end as message
        from query_table(words_name)
    ),

    -- A date with no month stands for the middle of its year.
    document_times as (
        select
            "#row" as document,
            staging.year_number(date) + (max(dayofyear(date)) over () = 1)::integer / 2 as time
        from staging.documents
        where "#model" = model_name
    )

    select document, time, uses, hits
    from sense_fault
    left join (
        select
            document,
            sum(expected) as uses,
            sum(expected * (sense = try_cast(sense_number as integer))::integer) as hits
        from word_senses
        group by document
    ) as counts on true
    left join document_times using (document)
    where case when message is null then uses > 0 else error(message) end;
