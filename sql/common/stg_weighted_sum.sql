-- The sum of a list of vectors, each times its weight.
create macro staging.weighted_sum(vectors, weights) as
list_transform(
    generate_series(1, len(vectors[1])),
    lambda axis: list_dot_product(list_transform(vectors, lambda one: one[axis]::double), weights)
);
