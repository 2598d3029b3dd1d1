create view split_tests as
select
    model, split, group_a, group_b, measure, pairs, mean_difference, p_value,
    case
        when greatest(tokens_a, tokens_b) > 1.25 * least(tokens_a, tokens_b)
            then
                'The groups differ in size, which alone shifts cosines: see split_comparisons for '
                || 'a test that allows for it.'
    end as note
from staging.split_tests
inner join staging.group_pairs using (model, split, group_a, group_b);

comment on view split_tests is
'One row per model, split, pair of groups and measure: the paper''s Wilcoxon test across triples.';
comment on column split_tests.measure is 'cosine_from, cosine_to or ratio.';
comment on column split_tests.pairs is 'Triples with the measure in both groups.';
comment on column split_tests.mean_difference is 'group_a less group_b, mean over those triples.';
comment on column split_tests.p_value is
'Two-sided. Exact for up to 50 differences, and by the normal approximation for more.';
