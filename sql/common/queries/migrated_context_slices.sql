-- Format 2 did not pack its deviations.
select * replace (
    list_transform(
        range(0, len(deviation), 5),
        lambda start: list_sum(list_transform(
            deviation[start + 1:start + 5],
            lambda one, place: (one::bigint + 512) << (10 * (place - 1))
        ))
    ) as deviation
), len(deviation) as dimensions
from stored.staging.context_slices;
