-- One row per triple of the named table that has enough data: the slope of the target's contexts
-- along the triple's axis, in lengths of the axis per year, with its 95% margin and p-value.
create macro staging.trend_tests_of(triples_name) as table
    with members as (
        select *, unnest(string_split(target, '|')) as word
        from staging.axes_of(triples_name)
    ),

    -- Filtered on the word alone, which lets the scan skip nearly all of the table.
    found as (
        select model, word, replicate, information, slope
        from staging.context_slopes
        where word in (select members.word from members)
    ),

    projected as (
        select
            { 'model': model, 'target': target, 'from_word': from_word, 'to_word': to_word }
                as test,
            replicate, information,
            list_dot_product(slope::double[], direction) / squared_length as estimate
        from members
        inner join found using (model, word)
    )

    select unnest(test), estimate, margin, p_value  -- noqa: AL03
    from staging.jackknife_of('projected');
