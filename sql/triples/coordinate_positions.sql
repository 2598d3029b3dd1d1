create view coordinate_positions as
select
    model, target, from_word, to_word, slice, time,
    cosine_from, cosine_to, position, position_sd, note,
    tested_position, tested_position_low, tested_position_high, documents
from staging.coordinate_positions;

comment on view coordinate_positions is
'One row per model, tracked triple and slice: where the target lies between its coordinates.';
comment on column coordinate_positions.cosine_from is 'cos(target, from_word), mean over seeds.';
comment on column coordinate_positions.cosine_to is 'cos(target, to_word), mean over seeds.';
comment on column coordinate_positions.position is
'ln(cosine_from / cosine_to), mean over seeds where both are positive. Lower is nearer to_word.';
comment on column coordinate_positions.position_sd is 'The standard deviation over seeds.';
comment on column coordinate_positions.tested_position is
'The target''s mean context along the axis: +0.5 at from_word, -0.5 at to_word.';
comment on column coordinate_positions.tested_position_low is
'The lower end of its 95% interval. NULL if too few independent documents have the target.';
comment on column coordinate_positions.tested_position_high is 'The upper end of its 95% interval.';
comment on column coordinate_positions.documents is
'Documents that have the target. For a concept, the sum over its words.';
