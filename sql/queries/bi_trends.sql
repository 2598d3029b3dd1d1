-- One row per model and tracked triple.
select
    model,
    target as word,
    target || ': ' || from_word || ' → ' || to_word as triple,
    category, slope, tested_slope, p_value, q_value, verdict
from coordinate_trends;
