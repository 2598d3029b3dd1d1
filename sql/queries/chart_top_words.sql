select split, "group", slice, word, count
from top_words
where rank <= 70
order by split != 'all', split, "group", time, rank;
