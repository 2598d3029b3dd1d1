-- One row per model and ranked word. Each model's ranked words are one family.
create table staging.drift_scores as
with scored as (
    select * rename (driver as shown, driver_detail as detail), model as family
    from staging.vocabulary
    left join staging.drift_sizes using (model, word)
    left join staging.names using (model, word)
    where is_ranked
)

select
    model, word, score, p_value, q_value, distance,
    coalesce(is_name, false) as is_name,
    staging.driver(q_value, is_name, shown) as driver,
    case when driver = shown then detail end as driver_detail,
    row_number() over (
        partition by model
        order by staging.standing(q_value, driver, score, topic_share) desc, word asc
    ) as rank,
    staging.size(q_value, distance, is_stop_word) as size,
    case
        when size is null then null
        when pattern = 'gradual' then format('gradually from {} to {}', start_slice, end_slice)
        when pattern = 'step' then format('between {} and {}', start_slice, end_slice)
        when start_slice = end_slice then format('in {} only', start_slice)
        else format('from {} to {} only', start_slice, end_slice)
    end as timing,
    case
        when size is not null
            then case pattern when 'step' then end_slice when 'episode' then start_slice end
    end as change_slice
from staging.q_values_of('scored')
order by model, word;
