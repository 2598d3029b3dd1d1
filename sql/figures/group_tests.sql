-- One row per model, split, pair of groups, tracked triple and measure ('level' or 'trend'):
-- group_a less group_b along the triple's axis. A split's pairs and triples are one family.
create table staging.group_tests as
with replicates as (
    select
        {
            'model': model, 'split': split, 'group_a': group_a, 'group_b': group_b,
            'target': target, 'from_word': from_word, 'to_word': to_word, 'measure': measure
        } as test,
        unnest(range(len(estimates))) as replicate,
        unnest(information) as information,
        unnest(estimates) as estimate
    from staging.group_replicates
    semi join staging.axes_of('staging.tracked_triples') using (model, target, from_word, to_word)
),

tested as (
    select
        unnest(test),  -- noqa: AL03
        estimate, margin, p_value,
        [test.model, test.split, test.measure] as family
    from staging.jackknife_of('replicates')
)

select * from staging.q_values_of('tested')
order by all;
