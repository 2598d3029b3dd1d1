-- The words that are used in the later era as those of the named table were in the earlier one
-- (Szymanski 2017), with their `similarity`. A successor must have gained that use: its rate,
-- weighted by its similarity, has grown by a quarter and by a standard error. Perennial neighbours
-- have not.
create macro staging.successors_of(model_name, words_name, eras_name) as table
    with earlier_slices as (
        select slice from query_table(eras_name) where not is_later
    ),

    later_slices as (
        select slice from query_table(eras_name) where is_later
    ),

    later_profiles as materialized (
        from staging.slice_profiles(model_name, 'staging.words', 'later_slices')
    ),

    absence as (
        select
            concat(
                '"', (select string_agg(word, '|' order by turn) from query_table(words_name)),
                '" does not occur in ', staging.name_all(list(slice)),
                '. Choose a from_year in which it was used.'
            ) as message
        from query_table(eras_name)
        where not is_later
    ),

    old_use as materialized (
        select
            case
                when count(*) = 0
                    then error((select absence.message from absence))
                else staging.weighted_sum(list(vector), list(weight))
            end as old_vector
        from staging.slice_profiles(model_name, words_name, 'earlier_slices')
        having exists (from query_table(words_name)) and exists (from query_table(eras_name))
    ),

    shortlist as (
        select word
        from later_profiles
        anti join query_table(words_name) using (word)
        cross join old_use
        where list_dot_product(vector, vector) > 0
        group by word
        order by
            weighted_avg(list_cosine_similarity(vector, old_vector), weight)
            * sqrt(sum(weight) / (sum(weight) + 1)) desc,
            word asc
        limit 1000
    ),

    era_tokens as (
        select
            sum(tokens) filter (is_later) as later_tokens,
            sum(tokens) filter (not is_later) as earlier_tokens
        from staging.sizes
        inner join query_table(eras_name) using (slice)
        where model = model_name and is_whole
    ),

    growths as (
        select
            word,
            coalesce(sum(count) filter (is_later), 0) + 0.5 as later_count,
            coalesce(sum(count) filter (not is_later), 0) + 0.5 as earlier_count,
            later_count / later_tokens / (earlier_count / earlier_tokens) as growth,
            sqrt(1 / later_count + 1 / earlier_count) as log_error
        from staging.word_counts
        semi join shortlist using (word)
        inner join query_table(eras_name) using (slice)
        cross join era_tokens
        where model = model_name
        group by word, later_tokens, earlier_tokens
    ),

    era_profiles as (
        select word, weight, vector, true as is_later
        from later_profiles
        semi join shortlist using (word)
        union all
        select word, weight, vector, false as is_later
        from staging.slice_profiles(model_name, 'shortlist', 'earlier_slices')
    ),

    era_means as (
        select
            word,
            any_value(pooled) filter (is_later) as later,
            any_value(pooled) filter (not is_later) as earlier,
            any_value(total) filter (is_later) as later_weight,
            any_value(total) filter (not is_later) as earlier_weight
        from (
            select
                word, is_later,
                sum(weight) as total,
                staging.weighted_sum(list(vector), list(weight)) as pooled
            from era_profiles
            group by word, is_later
        ) as pooled_profiles
        group by word
    ),

    -- A word may keep its own meaning too, so the uses that it `gained` are also tried alone.
    -- Among thousands of rare words some match by luck, so a figure is shrunk by its reliability.
    similarities as (
        select
            word, growth, log_error,
            staging.cosine(later, old_vector) as later_cosine,
            staging.cosine(earlier, old_vector) as earlier_cosine,
            coalesce(later_cosine, 0) - coalesce(earlier_cosine, 0) as gain,
            coalesce(later_weight / (earlier_weight + 1) / growth * least(growth, 1), 0) as kept,
            staging.weighted_sum([later, coalesce(earlier, later)], [1, -kept]) as gained,
            greatest(later_cosine, staging.cosine(gained, old_vector))
            * sqrt(later_weight / (later_weight + 1)) as similarity,
            earlier_cosine * sqrt(earlier_weight / (earlier_weight + 1)) as earlier_similarity
        from era_means
        left join growths using (word)
        cross join old_use
    )

    select word, similarity, earlier_similarity, growth
    from similarities
    -- Cosines weigh as in a von Mises-Fisher density, so a gain of 0.14 doubles the rate. The first
    -- 0.15 does not count: every neighbour gains about that much where the later era has more text.
    where
        ln(coalesce(growth, 1)) + 5 * sign(gain) * greatest(abs(gain) - 0.15, 0)
        > greatest(ln(1.25), log_error);
