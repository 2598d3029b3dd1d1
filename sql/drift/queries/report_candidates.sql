select word, from_word, to_word, stable.score as stability
from staging.suggested_triples
left join (from stability where k = 10) as stable using (model, word)
where model = $model
order by drift_rank
limit $limit;
