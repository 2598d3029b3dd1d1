-- A word's mean context in a slice less an ordinary word's, from a row of context_slices.
create macro staging.slice_profile(own_mean, usual_mean, step, steps) as
list_transform(
    range(1, len(own_mean) + 1),
    lambda axis: own_mean[axis]::double - usual_mean[axis]
    + step * (((steps[(axis + 4) // 5] >> (10 * ((axis + 4) % 5))) & 1023) - 512)::smallint
);
