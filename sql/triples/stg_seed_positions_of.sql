-- One row per triple of the named table (model, target, from_word, to_word), slice and seed.
-- `missing` names the words that have no vector there.
create macro staging.seed_positions_of(triples_name) as table
    with triple as (
        select model, target, from_word, to_word from query_table(triples_name)
    ),

    members as (
        select distinct model, term, unnest(string_split(term, '|')) as word
        from (select model, unnest([target, from_word, to_word]) as term from triple) as terms
    ),

    -- Filtered on the word alone, which lets the scan skip nearly all of the table.
    found as (
        select model, word, slice, seed, vector
        from staging.vectors
        where word in (select members.word from members)
    ),

    cells as (
        select model, slice, time, unnest(string_split(seeds, ',')::bigint[]) as seed
        from staging.slices
        inner join staging.models using (model)
    ),

    term_vectors as (
        select
            model, term, slice, time, seed,
            case
                when count(unknown_words.word) = 0
                    then staging.concept_vector(
                            list(vector order by word) filter (vector is not null)
                        )
            end as vector,
            list(word) filter (vector is null) as missing
        from members
        inner join cells using (model)
        left join found using (model, word, slice, seed)
        left join staging.unknown_words using (model, word)
        group by model, term, slice, time, seed
    ),

    cosines as (
        select
            model, target, from_word, to_word, slice, own.time, seed,
            staging.cosine(own.vector, origin.vector) as cosine_from,
            staging.cosine(own.vector, goal.vector) as cosine_to,
            list_concat(own.missing, origin.missing, goal.missing) as missing
        from triple
        inner join (select * rename (term as target) from term_vectors) as own
            using (model, target)
        inner join (select * rename (term as from_word) from term_vectors) as origin
            using (model, from_word, slice, seed)
        inner join (select * rename (term as to_word) from term_vectors) as goal
            using (model, to_word, slice, seed)
    )

    select
        *,
        ln(staging.ratio_of_cosines(cosine_from, cosine_to)) as position
    from cosines;
