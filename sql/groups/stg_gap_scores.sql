-- One row per model, split, pair of groups and ranked word. A pair's words are one family.
create table staging.gap_scores as
with scored as (
    select
        model, split, group_a, group_b, word, count, p_value, score, distance, is_stop_word,
        coalesce(is_name, false) as is_name,
        [model, split, group_a, group_b] as family
    from staging.group_pairs
    inner join staging.vocabulary using (model)
    left join staging.gap_sizes using (model, split, group_a, group_b, word)
    left join staging.names using (model, word)
    where is_ranked
)

select
    *,
    staging.size(q_value, distance, is_stop_word) as size,
    -- Groups that share no slice have no scores, and ranks would only be the alphabet.
    case
        when count(score) over pair > 0
            then row_number() over (pair order by score desc nulls last, word asc)
    end as rank
from staging.q_values_of('scored')
window pair as (partition by model, split, group_a, group_b)
order by model, word, split, group_a, group_b;
