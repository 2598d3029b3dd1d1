-- One row per model and tracked triple.
select
    model,
    target as word,
    target || ': ' || from_word || ' → ' || to_word as triple,
    ratio_accepted, ratio_not_accepted, difference, p_value, q_value, verdict
from acceptance_comparison;
