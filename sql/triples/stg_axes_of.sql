-- One row per triple of the named table. Its axis is the mean context of from_word less that of
-- to_word. An end that is a concept has the mean of those of its words that are in enough folds.
-- `members` has the words that count, on side 1 (from_word), -1 (to_word) or 0 (the target).
-- squared_length is NULL where there is no axis: an end is too rare, or else `flaw` says why.
-- `shortfall` names the term to blame for too little data, and `left_out` the words of a concept
-- that do not count.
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
            triple, model, side, word, count, noise, mean, is_unknown,
            case when side = 0 then weight when folds >= 4 then 1 end as counted
        from words
        left join staging.context_means using (model, word)
        left join (select *, true as is_unknown from staging.unknown_words) as unknown_words
            using (model, word)
    ),

    shared as (
        select
            *,
            coalesce(counted / nullif(sum(counted) over term, 0), 0) as share,
            side != 0 and sum(counted) over term is null as is_lacking,
            share = 0 and sum(counted) over term > 0 as is_left_out,
            concat(word, ' (count ' || count || ')') as label
        from weighted
        window term as (partition by triple, side)
    ),

    summed as (
        select
            triple, model,
            staging.weighted_sum(
                list(mean) filter (share > 0), list(side * share) filter (share > 0)
            ) as direction,
            staging.weighted_sum(
                list(mean) filter (share > 0), list(abs(side) * share / 2) filter (share > 0)
            ) as middle,
            sum(noise * pow(side * share, 2)) as noise,
            list({ 'word': word, 'side': side, 'share': share }) filter (share > 0) as members,
            string_agg(label, ', ' order by word) filter (is_lacking) as lacking,
            string_agg(label, ', ' order by word) filter (side = 0) as target,
            string_agg(label, ', ' order by word) filter (is_left_out) as left_out,
            string_agg('"' || word || '"', ', ' order by word) filter (is_unknown and is_left_out)
                as unknown
        from shared
        group by triple, model
    ),

    ends as (
        select triple, model, word, side, share, mean from shared where side != 0 and share > 0
    ),

    -- Noise lengthens an axis, which would shrink all that is measured in its lengths.
    measured as (
        select
            *,
            list_dot_product(direction, direction) as raw_length,
            greatest(raw_length - noise, raw_length / 2) as squared_length,
            list_dot_product(middle, direction) as midpoint
        from summed
        left join staging.gaps_within_slices_of('ends') using (triple)
        left join staging.ordinary_contexts using (model)
    ),

    judged as (
        select
            *,
            case
                when unknown is not null then 'the corpus does not have ' || unknown
                when lacking is not null or coalesce(sides, 0) < 2 then null
                -- Ends that differ only in their dates would give an axis that points through time.
                when (
                    squared_gap > 2 * greatest(gap_noise, noise)
                    and squared_gap - gap_noise > squared_length / 2
                ) is not true
                    then 'the two ends are not told apart where both are used in the same slice'
                when
                    squared_length < squared_distance / 9
                    and len(list_filter(
                        means,
                        lambda one: abs(list_dot_product(one, direction) - midpoint)
                        > squared_length / 2
                    )) > len(means) * 2 / 3
                    then
                        'the two ends are used so alike that most words lie beyond them, '
                        || 'so the axis has no scale'
            end as flaw
        from measured
    )

    select
        triple, direction, members, flaw, left_out,
        coalesce(lacking, target) as shortfall,
        case when lacking is null and sides = 2 and flaw is null then squared_length end
            as squared_length
    from judged;
