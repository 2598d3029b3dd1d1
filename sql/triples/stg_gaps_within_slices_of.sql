-- One row per triple whose ends share a slice: the squared length of the ends' difference within
-- slices, and how much of that is noise. A slice weighs by how much both ends have there.
-- The named table has a row for each word of an end: triple, model, word, side, share and mean.
create macro staging.gaps_within_slices_of(ends_name) as table
    with cells as (
        select
            triple, side, mean, scale, deviation, variance,
            share * weight / sum(share * weight) over (partition by triple, slice, side) as part,
            1 / (
                1 / sum(share * weight) filter (side = 1) over in_slice
                + 1 / sum(share * weight) filter (side = -1) over in_slice
            ) as overlap
        from query_table(ends_name)
        inner join staging.context_slices using (model, word)
        where split = '' and weight > 0
        window in_slice as (partition by triple, slice)
    ),

    weighted as (
        select
            *,
            2 * side * part * overlap / sum(part * overlap) over (partition by triple) as loading
        from cells
        where overlap is not null
    ),

    gaps as (
        select
            triple,
            staging.weighted_sum(
                list_concat(list(mean), list(deviation::float[])),
                list_concat(list(loading), list(loading * scale))
            ) as gap,
            sum(loading * loading * variance) as gap_noise
        from weighted
        group by triple
    )

    select triple, list_dot_product(gap, gap) as squared_gap, gap_noise from gaps;
