-- One row per model and k: the two-sided Mann-Whitney test of the targets' stability against the
-- coordinate words', by the normal approximation with tie and continuity corrections.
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
        targets * coordinates / 12
        * (count(*) + 1 - sum(ties * ties - 1) / (count(*) * (count(*) - 1))) as variance
    from ranked
    group by model, k
)

select
    * exclude (variance),
    case
        when variance > 0 and isfinite(variance)
            then
                staging.normal_p_value(
                    greatest(abs(u_statistic - targets * coordinates / 2) - 0.5, 0) / sqrt(variance)
                )
    end as p_value
from totals
order by model, k;
