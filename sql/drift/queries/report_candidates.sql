select word, from_word, to_word, stability
from target_candidates
where model = $model and from_word is not null and to_word is not null
order by rank
limit $limit;
