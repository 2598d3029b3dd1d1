-- One row per model, tracked triple and slice. The dashboard's filter looks for a column "word".
select
    model,
    target as word,
    format('{}: {} above 0, {} below', target, from_word, to_word) as triple,
    slice, time, position, position_sd
from coordinate_positions;
