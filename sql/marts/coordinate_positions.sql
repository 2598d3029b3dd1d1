create view coordinate_positions as
select
    model, target, from_word, to_word, slice, time,
    cosine_from, cosine_to, position, position_sd, note
from staging.coordinate_positions;

comment on view coordinate_positions is
'One row per model, tracked triple and slice: where the target lies between its coordinates.';
comment on column coordinate_positions.cosine_from is 'cos(target, from_word), mean over seeds.';
comment on column coordinate_positions.cosine_to is 'cos(target, to_word), mean over seeds.';
comment on column coordinate_positions.position is
'ln(cosine_from / cosine_to), mean over seeds where both are positive. Lower is nearer to_word.';
comment on column coordinate_positions.position_sd is 'The standard deviation over seeds.';
