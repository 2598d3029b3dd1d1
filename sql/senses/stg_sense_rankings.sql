-- One row per model, encoder and examined word, whose p-value is Bonferroni's over its senses.
-- Two senses are one test, as each has the share that the other lacks.
create table staging.sense_rankings as
with words as (
    select
        model, encoder, word,
        count(*) > 1 and coalesce(bool_and(senses.in_family), true) as in_family,
        count(*) as senses,
        case encoder
            when 'corpus' then max(peak_share - least(first_share, last_share))
            else max(score)
        end as score,
        case
            when count(*) <= 2 then min(p_value)
            when count(p_value) > 0 then least(count(*) * min(p_value), 1)
        end as p_value
    from staging.senses
    left join staging.sense_courses using (model, encoder, word, sense)
    group by model, encoder, word
)

select
    *,
    row_number() over (partition by model, encoder order by score desc nulls last, word asc) as rank
from staging.sense_q_values_of('words')
order by model, encoder, word;
