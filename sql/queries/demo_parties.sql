select word, score, q_value
from split_rankings
where model = 'main' and split = 'party' and rank <= $words
order by rank;
