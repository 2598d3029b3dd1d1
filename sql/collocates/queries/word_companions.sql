-- A word's strongest collocates in the first and the last slice that give it any.
with own as (
    select word, slice, time, rank, collocate, count, log_dice
    from collocates
    where model = $model and word = $word and rank <= $collocates
)

select word, slice, collocate, count, log_dice
from own
qualify time in (min(time) over (), max(time) over ())
order by time, rank;
