-- The exact two-sided p-value of a sum of some of the `ranks`, which are whole numbers: twice the
-- share of subsets whose sum is as far out as `observed` on its side, and 1 at most. Every subset
-- counts if `size` is NULL (Wilcoxon), and otherwise those of that size (Mann-Whitney).
-- Subsets are counted by their sums, adding one rank at a time. To count by size as well, each rank
-- is raised by more than the ranks of a subset of that size could add up to.
-- The linter cannot parse a lambda of two parameters.
-- noqa: disable=PRS,LT01,LT02
create macro staging.subset_p_value(ranks, size, observed) as
list_transform(
    [coalesce(size * list_max(ranks) + 1, 0)::bigint],
    lambda lift: list_transform(
        [list_reduce(
            list_prepend(
                list_resize([1::double], coalesce((size + 1) * lift, list_sum(ranks) + 1)::bigint, 0),
                list_transform(ranks, lambda one: [(one + lift)::double])
            ),
            lambda ways, step: list_transform(
                list_zip(ways, list_concat(list_resize([0::double], step[1]::bigint, 0), ways), true),
                lambda pair: pair[1] + pair[2]
            )
        )[coalesce(size * lift, 0)::bigint + 1:]],
        lambda ways: least(
            2 * least(list_sum(ways[:observed::bigint + 1]), list_sum(ways[observed::bigint + 1:]))
            / list_sum(ways),
            1
        )
    )[1]
)[1];
