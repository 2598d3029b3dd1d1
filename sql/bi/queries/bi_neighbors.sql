-- One row per model, word and slice: its eight nearest words, as one cell.
select model, word, slice, time, string_agg(neighbor, ', ' order by rank) as neighbors
from neighbors
anti join staging.collapsed_slices using (model, slice)
where rank <= 8
group by model, word, slice, time;
