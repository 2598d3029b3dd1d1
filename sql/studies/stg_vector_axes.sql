-- One row per axis, slice and seed of the named table of unit vectors: the mean of one end less
-- that of the other. An axis is a term on side 1, and the next one.
create macro staging.vector_axes(vectors_name) as table
    select
        axis_term, slice, seed,
        staging.weighted_sum(list(vector), list(side * scale / members)) as direction
    from (
        select
            *,
            case when side = 1 then term else term - 1 end as axis_term,
            count(*) over (partition by term, slice, seed) as members
        from query_table(vectors_name)
        where side != 0
    ) as end_vectors
    group by axis_term, slice, seed
    having min(side) != max(side);
