-- One row per model, tracked triple, slice and line: the position, its interval, and the two ends.
-- Superset joins the dots of a line named __yhat, and fills from __yhat_lower to __yhat_upper.
with named as (
    select
        positions.*,
        format('{}, {} to {}: {}', target, from_word, to_word, trends.verdict) as triple,
        dense_rank() over (partition by model, target order by from_word, to_word) as place
    from coordinate_positions as positions
    inner join coordinate_trends as trends using (model, target, from_word, to_word)
    qualify count(tested_position) over (partition by model, target, from_word, to_word) > 0
)

select
    model, target as word, slice, place,
    unnest([
        triple, triple || '__yhat', triple || '__yhat_lower', triple || '__yhat_upper',
        from_word || ' (+0.5)', to_word || ' (−0.5)'
    ]) as line,
    unnest([
        tested_position, tested_position, tested_position_low, tested_position_high, 0.5, -0.5
    ]) as tested_position
from named;
