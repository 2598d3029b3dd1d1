-- One row per triple of the named table whose two ends are in enough documents to give an axis:
-- the mean context of from_word less that of to_word. A concept has the mean of its words'.
create macro staging.axes_of(triples_name) as table
    with members as (
        select
            model, target, from_word, to_word,
            unnest(string_split(from_word || '|' || to_word, '|')) as word,
            generate_subscripts(string_split(from_word || '|' || to_word, '|'), 1)
            <= len(string_split(from_word, '|')) as is_from
        from query_table(triples_name)
    ),

    parts as (
        select
            model, target, from_word, to_word, is_from, folds,
            generate_subscripts(mean, 1) as dimension,
            unnest(mean) as part
        from members
        inner join staging.context_means using (model, word)
    ),

    differences as (
        select
            model, target, from_word, to_word, dimension,
            avg(part) filter (is_from) - avg(part) filter (not is_from) as difference
        from parts
        group by all
        having sum(folds) filter (is_from) >= 4 and sum(folds) filter (not is_from) >= 4
    )

    select
        model, target, from_word, to_word,
        list(difference order by dimension) as direction,
        sum(difference * difference) as squared_length
    from differences
    group by all
    having squared_length > 0;
