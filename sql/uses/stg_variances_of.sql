-- One row per `subject` of the named table of folds' errors: its `variance` over the choice of
-- documents, and the `degrees` of freedom of the clustering that has the fewest effective folds.
create macro staging.variances_of(errors_name) as table
    with fold_errors as (
        select subject, clustering, sum(error) as error, sum(influence) as influence
        from query_table(errors_name)
        group by subject, clustering, fold
    ),

    clustering_errors as (
        select
            subject, clustering,
            sum(error * error) as variance,
            pow(sum(influence), 2) / (sum(influence * influence) + 1e-99) - 1 as degrees
        from fold_errors
        group by subject, clustering
    )

    select
        subject,
        staging.multiway_variance(list(variance order by clustering)) as variance,
        min(degrees) as degrees
    from clustering_errors
    group by subject;
