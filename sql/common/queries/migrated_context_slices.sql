-- Format 2 did not pack its deviations.
with packed as (
    select
        *,
        len(deviation) as dimensions,
        list_transform(
            range(0, len(deviation), 5),
            lambda earlier: list_sum(list_transform(
                range(5),
                lambda place: (deviation[earlier + place + 1]::bigint + 512) << (10 * place)
            ))
        ) as numbers
    from stored.staging.context_slices
)

select * exclude (deviation, numbers), numbers as deviation from packed;
