-- One row per triple: the squared length of its ends' difference within slices, and how much of
-- that is noise. A slice weighs by how much both ends have there, and if they share none these are
-- NULL. `sides` counts the ends that have any tested slice.
-- The named table has a row for each word of an end: triple, model, word, side, share and mean.
create macro staging.gaps_within_slices_of(ends_name) as table
    -- Gathered in one list, the words are known to be few, and the scan skips the others.
    -- The order makes sums the same however the table was patched.
    with found as materialized (
        select * from staging.context_slices
        where word in (select unnest(list(ends.word)) from query_table(ends_name) as ends)
        order by model, word, split, "group", slice
    ),

    cells as (
        select
            triple, side, mean, scale, variance,
            staging.unpacked(deviation, 10, dimensions) as deviation,
            share * weight / sum(share * weight) over (partition by triple, slice, side) as part,
            1 / (
                1 / sum(share * weight) filter (side = 1) over in_slice
                + 1 / sum(share * weight) filter (side = -1) over in_slice
            ) as overlap
        from query_table(ends_name)
        inner join found using (model, word)
        where split = '' and weight > 0
        window in_slice as (partition by triple, slice)
    ),

    weighted as (
        select
            *,
            2 * side * part * overlap / sum(part * overlap) over (partition by triple) as loading
        from cells
    ),

    gaps as (
        select
            triple,
            staging.weighted_sum(
                flatten(list([mean, deviation::float[]]) filter (loading is not null)),
                flatten(list([loading, loading * scale]) filter (loading is not null))
            ) as gap,
            sum(loading * loading * variance) as gap_noise,
            count(distinct side) as sides
        from weighted
        group by triple
    )

    select triple, list_dot_product(gap, gap) as squared_gap, gap_noise, sides from gaps;
