-- One row per word and document of an axis's ends, from the named tables of words and uses. The
-- axis is the sum of their contexts, each times its `coefficient`. Every word of an end has an
-- equal say. The ends are compared within slices, or an axis from an old word to a new one would
-- point through time. `own_share` is the document's share of the word's overall mean.
create macro staging.end_coefficients(model_name, words_name, uses_name) as table
    with end_documents as (
        select
            number, document, slice, side, noise,
            weight / share / sum(weight / share) over (partition by number, side) as own_share,
            own_share / members as said
        from (select distinct number, document, weight, share from query_table(uses_name)) as used
        inner join (
            select number, side, noise, count(number) over (partition by side) as members
            from query_table(words_name)
            where side != 0
        ) as ends using (number)
        inner join staging.folds_of(model_name) using (document)
    ),

    end_overlaps as (
        select
            slice,
            sum(said) filter (side = 1) as from_said,
            sum(said) filter (side = -1) as to_said,
            from_said * to_said / (from_said + to_said) as overlap
        from end_documents
        group by slice
    )

    select
        number, document, side, noise, own_share,
        coalesce(
            side * said / case when side = 1 then from_said else to_said end * slice_share, 0
        ) as coefficient
    from end_documents
    inner join (select *, overlap / sum(overlap) over () as slice_share from end_overlaps) as shares
        using (slice);
