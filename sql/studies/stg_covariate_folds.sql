-- One row per document of the named table of a covariate's `text`: its `folds` for a test of that
-- covariate. Where each value is one cluster, as when speakers are compared, its documents count.
create macro staging.covariate_folds(model_name, values_name) as table
    with valued_folds as materialized (
        select document, text, folds
        from query_table(values_name)
        inner join (from staging.document_folds where document_folds.model = model_name) as placed using (document)
    ),

    hiding as (
        select list(is_hiding order by clustering) as are_hiding
        from (
            select
                clustering,
                count(distinct (text, fold)) = count(distinct text)
                and count(distinct text) * 2 < count(*)
                and count(distinct text) >= count(distinct fold) as is_hiding
            from (
                select text, unnest(folds) as fold, unnest(range(1, len(folds) + 1)) as clustering
                from valued_folds
            ) as in_folds
            group by clustering
        ) as clusterings
    )

    select
        document,
        list_transform(
            range(1, len(folds) + 1),
            lambda clustering: case when are_hiding[clustering] or (clustering = len(folds) and list_bool_or(are_hiding)) then document % 32 else folds[clustering] end
        ) as folds
    from valued_folds, hiding;
