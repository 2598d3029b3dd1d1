-- One row: how many words were ranked, tested and found to change, and the first $limit of those
-- that are worth naming. An older warehouse whose text is gone has findings but no drivers.
with words as (
    select
        word, rank, score, p_value, driver, driver_detail,
        staging.is_finding(q_value) as is_found,
        is_found and coalesce(size != 'slight', true) as is_notable,
        is_notable and staging.is_of_the_word(driver) as is_worth_naming
    from drift_rankings
    where model = $model
),

placed as (
    select
        *,
        count(*) filter (is_worth_naming) over (order by rank) as place,
        is_worth_naming and place <= $limit as is_named,
        case when driver = 'phrase' then driver_detail end as phrase
    from words
)

select
    count(*) as ranked,
    count(p_value) as tested,
    count(*) filter (is_found) as found,
    count(*) filter (is_notable) as notable,
    count(*) filter (is_notable and not is_worth_naming) as names_and_sources,
    coalesce(list(word order by rank) filter (is_named), []) as changed,
    coalesce(list(phrase order by rank) filter (is_named and phrase is not null), []) as phrases,
    coalesce(list(word order by rank) filter (is_named and driver = 'topic'), []) as topics,
    coalesce(min_by(word, rank, $limit) filter (score is not null), []) as highest
from placed;
