-- The 97.5% point of Student's t, by its series in 1 / degrees: within 0.03% from three degrees up.
create macro staging.t_critical_value(degrees) as
1.959964e0 + (
    2.372271e0 + (2.822499e0 + (2.555850e0 + (1.589534e0 + 0.7329e0 / degrees) / degrees) / degrees)
    / degrees
) / degrees;
