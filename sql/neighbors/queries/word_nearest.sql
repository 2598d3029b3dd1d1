-- As word_neighbors.sql, for a word whose neighbours are not stored.
select word, slice, count, count < $few as is_thin, list(neighbor order by rank) as neighbors
from nearest([$word], model := $model) as found
anti join staging.collapsed_slices using (model, slice)
left join word_counts using (model, word, slice)
group by word, slice, found.time, count
order by found.time;
