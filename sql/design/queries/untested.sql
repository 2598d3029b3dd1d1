-- What the tests could not take in, other than ranked words: a `kind` and a name for each.
with tested_slices as (
    select distinct slice from staging.context_slices where model = $model and split = ''
)

select 'slices' as kind, slice as name, time as place
from staging.slices
anti join tested_slices using (slice)
where model = $model and exists (from tested_slices)
union all
select 'triples' as kind, concat(target, ' (', from_word, ' to ', to_word, ')') as name, 0 as place
from coordinate_trends
where model = $model and p_value is null
union all
select 'pairs' as kind, concat(split, ' ', group_a, ' and ', group_b) as name, 0 as place
from split_rankings
where model = $model
group by split, group_a, group_b
having count(p_value) = 0
order by place, name;
