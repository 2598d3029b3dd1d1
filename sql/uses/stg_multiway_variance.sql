-- From a list of an estimate's variances under each clustering and, last, their intersection: their
-- sum, counting the noise within cells once (Cameron, Gelbach and Miller 2011).
create macro staging.multiway_variance(variances) as
greatest(
    coalesce(list_max(variances[:-2]), 0),
    list_sum(variances) - (len(variances) - 1) * variances[-1]
);
