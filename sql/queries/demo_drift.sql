select
    drift.word,
    drift.q_value,
    string_agg(neighbor, ', ' order by neighbors.rank) filter (slice = first_slice)
        as near_at_first,
    string_agg(neighbor, ', ' order by neighbors.rank) filter (slice = last_slice) as near_at_last
from drift_rankings as drift
inner join neighbors using (model, word)
where model = 'main' and drift.rank <= $words and neighbors.rank <= 3
group by drift.rank, drift.word, drift.q_value
order by drift.rank;
