-- A word's mean context in a slice less an ordinary word's, from a row of context_slices.
create macro staging.slice_profile(own_mean, usual_mean, step, steps) as
list_transform(
    list_zip(own_mean, usual_mean, staging.unpacked(steps, 10, len(own_mean))::smallint[]),
    lambda axis: axis[1]::double - axis[2] + step * axis[3]
);
