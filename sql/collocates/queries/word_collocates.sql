-- The words that came to stand beside a word, or ceased to: for every word if $word is NULL.
select word, direction, collocate, first_share, last_share, q_value
from collocate_changes
where model = $model and word = coalesce($word, word) and rank <= $collocates
order by word, direction, rank;
