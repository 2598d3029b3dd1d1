-- Positions that are not finite, or are missing with no note to say why.
select model, target, from_word, to_word, slice
from coordinate_positions
where not isfinite(position) or (position is null and note is null);
