-- The groups that are compared, numbered from 0 within each split.
select split, "group", row_number() over (partition by split order by "group") - 1 as place
from (
    select distinct split, unnest([group_a, group_b]) as "group"
    from staging.group_pairs
    where model = $model
) as compared
order by split, place;
