-- One row per word on side 0 of the named table of unit vectors, and slice: its mean cosine with
-- one end less that with the other (Garg and others 2018), averaged over the seeds.
create macro staging.vector_projections(vectors_name) as table
    select term, word, slice, avg(scale * list_dot_product(vector, direction)) as projection
    from query_table(vectors_name)
    inner join staging.vector_axes(vectors_name) using (slice, seed)
    where side = 0
    group by term, word, slice;
