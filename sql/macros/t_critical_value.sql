-- The 97.5% point of Student's t, by its series in 1 / degrees: within 0.03% from three degrees up.
create macro staging.t_critical_value(degrees) as
list_dot_product(
    [1.959964, 2.372271, 2.822499, 2.555850, 1.589534, 0.7329]::double[],
    list_transform(range(6), lambda exponent: pow(degrees, -exponent))
);
