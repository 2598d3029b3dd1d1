-- regr_slope gives NaN for a single point.
create macro shift_slope("position", "time") as
nullif(regr_slope("position", "time"), 'nan'::double);

comment on function shift_slope is
'Aggregate: the least-squares slope of position on time. NULL with fewer than two times.';
