-- One row per model, split, pair of groups, tracked triple and measure ('level' or 'trend') that
-- has enough data: group_a less group_b along the triple's axis. A split's pairs and triples are
-- one family.
create table staging.group_tests as
with targets as (
    select triple, triple.model, unnest(string_split(triple.target, '|')) as word
    from staging.tracked_axes
),

pooled as (
    select
        triple, comparison, split, group_a, group_b, measure,
        list(estimate order by word) as estimates,
        list(information order by word) as weights,
        max(most_folds) as most_folds
    from targets
    inner join staging.group_contrasts using (model, word)
    where information > 0
    group by all
),

gaps as (
    select
        *,
        list_sum(weights) as information,
        staging.weighted_sum(estimates, list_transform(weights, lambda one: one / information))
            as shift,
        1 as stretch
    from pooled
    inner join staging.tracked_axes using (triple)
),

tested as (
    select
        unnest(triple),  -- noqa: AL03
        split, group_a, group_b, measure, estimate, margin, p_value,
        [triple.model, split, measure] as family
    from staging.axis_tests_of('gaps')
    inner join pooled using (triple, comparison)
)

select * from staging.q_values_of('tested')
order by all;
