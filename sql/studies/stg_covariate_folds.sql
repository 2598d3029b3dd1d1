-- One row per document of the named table of a covariate's `text`: its `folds` for a test of that
-- covariate. Where each value of a category is one cluster, as when speakers are compared, their
-- documents count instead.
create macro staging.covariate_folds(model_name, values_name) as table
    with valued_folds as materialized (
        select document, text, amount, folds
        from query_table(values_name)
        inner join staging.folds_of(model_name) using (document)
    ),

    hiding as (
        select list(is_hiding order by clustering) as are_hiding
        from (
            select
                clustering,
                count(amount) = 0
                and count(distinct row(text, fold)) = count(distinct text)
                and count(distinct text) * 2 < count(*)
                and count(distinct text) >= count(distinct fold) as is_hiding
            from (
                select *, unnest(folds) as fold, unnest(range(1, len(folds) + 1)) as clustering
                from valued_folds
            ) as in_folds
            group by clustering
        ) as clusterings
    )

    select
        document,
        list_transform(
            range(1, len(folds) + 1),
            lambda clustering: case
                when are_hiding[clustering] then document % 32
                when clustering = len(folds) and list_bool_or(are_hiding) then document % 32
                else folds[clustering]
            end
        ) as folds
    from valued_folds, hiding;
