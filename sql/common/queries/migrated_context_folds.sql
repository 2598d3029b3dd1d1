-- Format 2 did not pack its scores.
with packed as (
    select
        *,
        len(score) as dimensions,
        list_transform(
            range(0, len(score), 10),
            lambda earlier: list_sum(list_transform(
                range(10), lambda place: (score[earlier + place + 1]::bigint + 16) << (5 * place)
            ))
        ) as numbers
    from stored.staging.context_folds
)

select * exclude (score, numbers), numbers as score from packed;
