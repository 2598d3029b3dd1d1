-- P(|Z| > |z|). DuckDB has no erf, so this is Craig's integral, by the midpoint rule after the
-- substitution cot = sinh. The step narrows with the peak, which keeps far tails accurate.
create macro staging.normal_p_value(z) as
list_transform(
    [0.4 / sqrt(greatest(4, z * z))],
    lambda step: 2 / pi() * step * list_sum(
        list_transform(
            list_transform(range(128), lambda node: cosh((node + 0.5) * step)),
            lambda stretch: exp(-pow(z * stretch, 2) / 2) / stretch
        )
    )
)[1];
