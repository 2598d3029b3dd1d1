-- One row per slice of the named table of projections: the share of all ways to deal its words to
-- terms 1 and 2 in which the first has at least the sum that it has. The count is exact up to 24
-- words, by meeting in the middle. Beyond that, Student's t is as good as a sample of the deals.
create macro staging.permutation_p_values(projections_name) as table
    with word_scores as (
        select
            slice,
            list(projection order by term, word) as scores,
            count(*) as size,
            count(*) filter (term = 1) as first_size,
            sum(projection) filter (term = 1) as observed,
            corr(projection, (term = 1)::integer) as correlation
        from query_table(projections_name)
        group by slice
        having min(term) != max(term)
    ),

    halves as (
        select
            slice, first_size, observed,
            unnest([true, false]) as is_first,
            unnest([scores[:size // 2], scores[size // 2 + 1:]]) as half
        from word_scores
        where size <= 24
    ),

    subsets as (
        select
            slice, is_first,
            case when is_first then first_size - bit_count(mask) else bit_count(mask) end
                as second_taken,
            list_sum(list_transform(
                range(len(half)), lambda place: half[place + 1] * (mask >> place & 1)
            )) as total,
            case when is_first then observed - total - 1e-12 else total end as mark
        from (select *, unnest(range(1 << len(half))) as mask from halves) as masks
    ),

    counted as (
        select slice, sum(as_large) / sum(deals) as p_value
        from (
            select
                slice, is_first,
                count(*) filter (not is_first) over (partition by slice, second_taken) as deals,
                count(*) filter (not is_first)
                    over (partition by slice, second_taken order by mark desc) as as_large
            from subsets
        ) as completions
        where is_first
        group by slice
    ),

    approximated as (
        select
            slice, correlation,
            staging.t_p_value(
                correlation * sqrt((size - 2) / greatest(1 - pow(correlation, 2), 1e-12)), size - 2
            ) / 2 as tail
        from word_scores
        where size > 24
    )

    select slice, p_value from counted
    union all
    select slice, case when correlation > 0 then tail else 1 - tail end as p_value
    from approximated;
