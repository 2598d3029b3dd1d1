create view stability_tests as
select model, k, targets, coordinates, target_mean, coordinate_mean, u_statistic, p_value
from staging.stability_tests;

comment on view stability_tests is
'One row per model and k: are the coordinate words more stable than the targets?';
comment on column stability_tests.targets is 'Distinct target words with a score.';
comment on column stability_tests.coordinates is 'Coordinate words with a score, less targets.';
comment on column stability_tests.target_mean is 'The targets'' mean stability.';
comment on column stability_tests.coordinate_mean is 'The coordinate words'' mean stability.';
comment on column stability_tests.u_statistic is 'Mann-Whitney U of the targets.';
comment on column stability_tests.p_value is
'Two-sided. Exact where the words are few, and otherwise by the normal approximation.';
