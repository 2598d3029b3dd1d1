-- One row per model, word and slice where it occurs.
select model, word, slice, time, count, per_million
from word_counts;
