-- One row per triple of the named table. Its axis is the mean context of from_word less that of
-- to_word. An end that is a concept has the mean of those of its words that are in enough folds.
-- `members` has the words that count, on side 1 (from_word), -1 (to_word) or 0 (the target).
-- squared_length is NULL where there is no axis, and `shortfall` names the term to blame if the
-- triple cannot be tested.
create macro staging.axes_of(triples_name) as table
    with words as (
        select triple, side, triple.model, unnest(string_split(term, '|')) as word
        from (
            select
                { 'model': model, 'target': target, 'from_word': from_word, 'to_word': to_word }
                    as triple,
                unnest([target, from_word, to_word]) as term,
                unnest([0, 1, -1]) as side
            from query_table(triples_name)
        ) as terms
    ),

    weighted as (
        select
            triple, side, word, count, noise, mean,
            case when side = 0 then weight when folds >= 4 then 1 end as counted
        from words
        left join staging.context_means using (model, word)
    ),

    shared as (
        select
            *,
            coalesce(counted / nullif(sum(counted) over term, 0), 0) as share,
            side != 0 and sum(counted) over term is null as is_lacking,
            concat(word, ' (count ' || count || ')') as label
        from weighted
        window term as (partition by triple, side)
    ),

    summed as (
        select
            triple,
            staging.weighted_sum(
                list(mean) filter (share > 0), list(side * share) filter (share > 0)
            ) as direction,
            sum(noise * pow(side * share, 2)) as noise,
            list({ 'word': word, 'side': side, 'share': share }) filter (share > 0) as members,
            string_agg(label, ', ' order by word) filter (is_lacking) as lacking,
            string_agg(label, ', ' order by word) filter (side = 0) as target
        from shared
        group by triple
    )

    select
        triple, direction, members,
        coalesce(lacking, target) as shortfall,
        -- Noise lengthens an axis, which would shrink all that is measured in its lengths.
        case when lacking is null and measured > 0 then greatest(measured - noise, measured / 2) end
            as squared_length,
        noise > measured / 2 as is_uncertain
    from (select *, list_dot_product(direction, direction) as measured from summed) as lengths;
