-- Of one split, group and slice, or of all if $cloud is NULL.
select split, "group", slice, word, count
from staging.top_words
inner join staging.slices using (model, slice)
where model = $model and coalesce([split, "group", slice] = $cloud::varchar[], true)
qualify row_number() over (partition by split, "group", slice order by count desc, word asc) <= 70
order by split != 'all', split asc, "group" asc, time asc, count desc, word asc;
