create view split_positions as
select
    model, split, "group", target, from_word, to_word, slice, time,
    tested_position, tested_position_low, tested_position_high,
    coalesce(tested.documents, 0) as documents
from (select model, split, "group", slice from staging.sizes where not is_whole) as places
inner join staging.slices using (model, slice)
inner join staging.tracked_triples using (model)
left join staging.tested_positions as tested
    using (model, split, "group", target, from_word, to_word, slice)
order by model, split, "group", target, from_word, to_word, time;

comment on view split_positions is
'One row per model, split, group, tracked triple and slice: where that group places the target.';
comment on column split_positions."group" is 'A value of the split column.';
comment on column split_positions.tested_position is
'The group''s mean context of the target along the axis: +0.5 at from_word, -0.5 at to_word.';
comment on column split_positions.tested_position_low is
'The lower end of its 95% interval. NULL if too few independent documents have the target.';
comment on column split_positions.tested_position_high is 'The upper end of its 95% interval.';
comment on column split_positions.documents is
'The group''s documents that have the target. For a concept, the sum over its words.';
