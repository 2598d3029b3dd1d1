-- One row: how many words were ranked, tested and found to change, and the first $limit of those
-- that are worth naming. A warehouse that is not upgraded has findings but no sizes.
with words as (
    select
        word, rank, score, p_value,
        staging.is_finding(q_value) as is_found,
        is_found and coalesce(size != 'slight', true) as is_notable
    from drift_rankings
    where model = $model
)

select
    count(*) as ranked,
    count(p_value) as tested,
    count(*) filter (is_found) as found,
    count(*) filter (is_notable) as notable,
    coalesce(min_by(word, rank, $limit) filter (is_notable), []) as changed,
    coalesce(min_by(word, rank, $limit) filter (score is not null), []) as highest
from words;
