-- One row per model and tracked triple. The paper's slope is not the one tested, and is left out.
select
    model,
    target as word,
    format('{}: {} (+) to {} (−)', target, from_word, to_word) as triple,
    category, tested_slope, tested_slope_low, tested_slope_high, p_value, q_value, verdict
from coordinate_trends;
