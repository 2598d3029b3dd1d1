-- One row per model and tracked triple. A bar's label has the verdict, as chance too makes bars.
select
    model,
    target as word,
    format('{}: {} (+) to {} (−)', target, from_word, to_word) as triple,
    format('{}, {} (+) to {} (−): {}', target, from_word, to_word, verdict) as label,
    difference, difference_low, difference_high, p_value, q_value, verdict
from acceptance_comparison;
