-- One row per model and slice: its label on a time axis. Superset sorts labels as text, so they are
-- numbered where that is not the order of time, as before the year 1000.
with ordered as (
    select
        model, slice,
        row_number() over (partition by model order by time) as by_time,
        row_number() over (partition by model order by slice) as by_text
    from slices
)

select
    model, slice,
    case
        when bool_and(by_time = by_text) over (partition by model) then slice
        else format('({:04}) {}', by_time, slice)
    end as period
from ordered;
