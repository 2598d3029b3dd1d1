-- P(|T| > |t|) for Student's t: the integral of normal_p_value, mixed over the variance.
create macro staging.t_p_value(t, degrees) as
list_transform(
    [0.4 / sqrt(greatest(4, t * t / (1 + t * t / degrees)))],
    lambda step: 2 / pi() * step * list_sum(
        list_transform(
            list_transform(range(128), lambda node: cosh((node + 0.5) * step)),
            lambda stretch: pow(1 + pow(t * stretch, 2) / degrees, -degrees / 2) / stretch
        )
    )
)[1];
