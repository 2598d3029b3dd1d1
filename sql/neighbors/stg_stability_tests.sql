-- One row per model and k: the two-sided Mann-Whitney test of the targets' stability against the
-- coordinate words', with ties sharing ranks. It is exact while that is quick to count, as for 20
-- words against 20 or 8 against 80, and beyond that normal, with a continuity correction.
-- A word counts once: as a target, if it is one in any triple.
create table staging.stability_tests as
with uses as (
    select model, is_target, unnest(string_split(term, '|')) as word
    from (
        select
            model,
            unnest([target, from_word, to_word]) as term,
            unnest([true, false, false]) as is_target
        from staging.tracked_triples
    ) as terms
),

roles as (
    select model, word, bool_or(is_target) as is_target from uses group by all
),

ranked as (
    select
        model, k, is_target, score,
        count(*) over (partition by model, k, score) as ties,
        rank() over (partition by model, k order by score) + (ties - 1) / 2 as midrank
    from roles
    inner join staging.stability using (model, word)
    where score is not null
),

totals as (
    select
        model, k,
        count(*) filter (is_target) as targets,
        count(*) filter (not is_target) as coordinates,
        avg(score) filter (is_target) as target_mean,
        avg(score) filter (not is_target) as coordinate_mean,
        sum(midrank) filter (is_target) - targets * (targets + 1) / 2 as u_statistic,
        -- Doubled, a shared rank is a whole number.
        list((2 * midrank)::bigint) as ranks,
        least(targets, coordinates) as fewer,
        2 * sum(midrank) filter (is_target) as of_targets,
        targets * coordinates / 12
        * (count(*) + 1 - sum(ties * ties - 1) / (count(*) * (count(*) - 1))) as variance
    from ranked
    group by model, k
)

select
    * exclude (variance, ranks, fewer, of_targets),
    case
        when fewer > 0 and fewer * len(ranks) <= 800
            then
                staging.subset_p_value(
                    ranks, fewer,
                    case when fewer = targets then of_targets else list_sum(ranks) - of_targets end
                )
        when variance > 0 and isfinite(variance)
            then
                staging.normal_p_value(
                    greatest(abs(u_statistic - targets * coordinates / 2) - 0.5, 0) / sqrt(variance)
                )
    end as p_value
from totals
order by model, k;
