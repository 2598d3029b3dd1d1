-- Of one split, group and slice, or of all if $cloud is NULL.
select split, "group", slice, word, count
from top_words
where rank <= 70 and coalesce([split, "group", slice] = $cloud::varchar[], true)
order by split != 'all', split, "group", time, rank;
