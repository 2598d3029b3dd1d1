-- One row per model, split, pair of groups and ranked word. A pair's words are one family.
create table staging.gap_scores as
with scored as (
    select
        model, split, group_a, group_b, word, count, p_value, score, distance, is_stop_word,
        topic_share,
        driver as shown,
        driver_detail as detail,
        coalesce(is_name, false) as is_name,
        [model, split, group_a, group_b] as family
    from staging.group_pairs
    inner join staging.vocabulary using (model)
    left join staging.gap_sizes using (model, split, group_a, group_b, word)
    left join staging.names using (model, word)
    where is_ranked
)

select
    * exclude (shown, detail, topic_share),
    staging.driver(q_value, is_name, shown) as driver,
    case when driver = shown then detail end as driver_detail,
    staging.standing(q_value, driver, score, topic_share) as standing,
    staging.size(q_value, distance, is_stop_word) as size,
    -- Groups that share no slice have no scores, and ranks would only be the alphabet.
    case
        when count(score) over pair > 0
            then row_number() over (pair order by standing desc, word asc)
    end as rank
from staging.q_values_of('scored')
window pair as (partition by model, split, group_a, group_b)
order by model, word, split, group_a, group_b;
