-- One row per model and ranked word.
select model, word, rank, score, p_value, q_value, cosine_drift, neighbor_overlap, count
from drift_rankings;
