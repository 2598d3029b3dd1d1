create view coordinate_trends as
select
    model, target, from_word, to_word, category,
    slope, slope_sd, intercept, slices_used, toward,
    nullif(concat_ws('; ', test_note, note), '') as note,
    tested_slope, tested_slope_low, tested_slope_high, p_value, q_value, verdict,
    first_slice as since,
    last_slice as until
from staging.coordinate_slopes
inner join staging.trend_verdicts using (model, target, from_word, to_word)
inner join staging.coordinates using (model, target, from_word, to_word);

comment on view coordinate_trends is
'One row per model and tracked triple: which way the target moved, and whether that is real.';
comment on column coordinate_trends.slope is
'Change in position per year, mean over seeds. Negative is toward to_word.';
comment on column coordinate_trends.slope_sd is
'The standard deviation over seeds. It measures training noise, not significance.';
comment on column coordinate_trends.intercept is 'The fitted line''s position at time 0.';
comment on column coordinate_trends.slices_used is 'Slices with a position.';
comment on column coordinate_trends.toward is 'The word that slope points to, real or not.';
comment on column coordinate_trends.tested_slope is
'The change in tested_position per year, in lengths of the axis. Negative is toward to_word.';
comment on column coordinate_trends.tested_slope_low is 'The lower end of its 95% interval.';
comment on column coordinate_trends.tested_slope_high is 'The upper end of its 95% interval.';
comment on column coordinate_trends.p_value is
'Two-sided, for a tested_slope of zero, with documents or clusters as the sample. NULL if too few.';
comment on column coordinate_trends.q_value is
'Benjamini-Hochberg, over the model''s tracked triples.';
comment on column coordinate_trends.verdict is
'"toward WORD" for a finding; else "no detectable shift", "too little data" or "not tested".';
comment on column coordinate_trends.since is 'The first slice that was tested, if any was.';
comment on column coordinate_trends.until is 'The last slice that was tested.';
