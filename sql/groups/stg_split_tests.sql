-- One row per model, split, pair of groups and measure: the two-sided Wilcoxon signed-rank test
-- across the triples, exact for up to 50. Zero differences are dropped, and ties share ranks.
create table staging.split_tests as
with differences as (
    select
        model, split, group_a, group_b,
        unnest(['cosine_from', 'cosine_to', 'ratio']) as measure,
        unnest([
            cosine_from_a - cosine_from_b, cosine_to_a - cosine_to_b, ratio_a - ratio_b
        ]) as difference
    from staging.paired_cosines
),

ranked as (
    select
        *,
        sign(difference) * (
            rank() over by_size + count(*) over by_size
        ) / 2 as signed_rank
    from differences
    where difference != 0
    window
        by_size as (partition by model, split, group_a, group_b, measure order by abs(difference))
),

-- Doubled, a shared rank is a whole number.
totals as (
    select
        model, split, group_a, group_b, measure,
        list((2 * abs(signed_rank))::bigint) as ranks,
        sum(2 * greatest(signed_rank, 0)) as positive,
        sum(signed_rank) / sqrt(sum(signed_rank ** 2)) as z
    from ranked
    group by all
),

tests as (
    select
        model, split, group_a, group_b, measure,
        case
            when len(ranks) <= 50 then staging.subset_p_value(ranks, null, positive)
            else staging.normal_p_value(z)
        end as p_value
    from totals
),

measures as (
    select
        model, split, group_a, group_b, measure,
        count(difference) as pairs,
        avg(difference) as mean_difference
    from differences
    group by all
)

select * from measures
left join tests using (model, split, group_a, group_b, measure)
order by all;
