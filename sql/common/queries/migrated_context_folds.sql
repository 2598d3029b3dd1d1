-- Format 2 did not pack its scores.
select * replace (
    list_transform(
        range(0, len(score), 10),
        lambda start: list_sum(list_transform(
            score[start + 1:start + 10], lambda one, place: (one::bigint + 16) << (5 * (place - 1))
        ))
    ) as score
), len(score) as dimensions
from stored.staging.context_folds;
