-- noqa: disable=LT02,RF05
create macro document_positions(target, from_word, to_word, model := 'main') as table
    with asked_words as materialized (
        from staging.study_words(
            model, ['target', 'from_word', 'to_word'],
            [
                staging.term_text(target), staging.term_text(from_word),
                staging.term_text(to_word)
            ],
            [0, 1, -1], true
        )
    ),

    asked_uses as materialized (from staging.uses_of(model, 'asked_words')),

    asked_axis as materialized (from staging.study_axis(model, 'asked_words', 'asked_uses')),

    middle as (
        select avg(along) as middle
        from (
            select avg(list_dot_product(mean::double[], direction)) as along
            from asked_words, asked_axis
            where side != 0
            group by side
        ) as ends
    ),

    by_document as (
        select
            document as "#row",
            sum(occurrences)::bigint as uses,
            weighted_avg(along, occurrences) as along,
            min(share) as share
        from (
            select distinct number, document, occurrences, share
            from asked_uses
            where number in (select asked_words.number from asked_words where side = 0)
        ) as used
        left join (
            select number, document, along
            from staging.along_axis(model, 'asked_words', 'asked_uses', 'asked_axis')
        ) as placed using (number, document)
        group by document
    )

    select
        id as document_id, date, slice, uses,
        (along - middle) / squared_length as position,
        (select staging.name_all(list(word)) from asked_words where number is null) as missing,
        staging.notes([
            asked_axis.note,
            case when share < 1 then format('a sample: {:.0f}% of the slice', 100 * share) end
        ]) as note
    from by_document
    inner join (
        select "#row", id, date, slice from staging.documents where "#model" = model
    ) as listed using ("#row")
    cross join middle
    cross join asked_axis
    order by date, id, "#row";

comment on macro table document_positions is  -- noqa: PRS
'Where the target lies in each document that has it, from +0.5 at from_word to -0.5 at to_word.';
