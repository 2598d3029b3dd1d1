-- One row per word of the named table, slice and seed where it has a vector. Its dot products,
-- times `scale`, are those of its unit vector.
create macro staging.unit_vectors(model_name, words_name) as table
    select
        term, side, word, slice, seed,
        found.vector,
        1 / sqrt(list_dot_product(found.vector, found.vector)) as scale
    from query_table(words_name)
    inner join (
        select word, slice, seed, vector::double[] as vector
        from staging.vectors
        where model = model_name
            and word in (select asked.word from query_table(words_name) as asked)
    ) as found using (word)
    where list_dot_product(found.vector, found.vector) > 0;
