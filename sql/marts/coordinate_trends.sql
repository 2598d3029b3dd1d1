create view coordinate_trends as
select
    model, target, from_word, to_word, category,
    slope, slope_sd, intercept, slices_used, toward, note
from staging.coordinate_slopes
inner join staging.coordinates using (target, from_word, to_word);

comment on view coordinate_trends is
'One row per model and tracked triple: which way the target moved, and whether that is real.';
comment on column coordinate_trends.slope is
'Change in position per year, mean over seeds. Negative is toward to_word.';
comment on column coordinate_trends.slope_sd is
'The standard deviation over seeds. It measures training noise, not significance.';
comment on column coordinate_trends.intercept is 'The fitted line''s position at time 0.';
comment on column coordinate_trends.slices_used is 'Slices with a position.';
comment on column coordinate_trends.toward is 'The word that slope points to, real or not.';
