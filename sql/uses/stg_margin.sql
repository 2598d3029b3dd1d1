-- Half the width of a 95% interval. NULL where fewer than about three folds bear on it.
create macro staging.margin(variance, degrees) as
case when degrees >= 1.5 then staging.t_critical_value(degrees) * sqrt(variance) end;
