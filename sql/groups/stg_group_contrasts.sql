-- For each word of a tracked target, its contexts in group_a less those in group_b: the 'level'
-- within slices, and its 'trend' per year. `comparison` names its rows of context_folds.
create table staging.group_contrasts (
    model varchar not null,
    word varchar not null,
    comparison varchar not null,
    split varchar not null,
    group_a varchar not null,
    group_b varchar not null,
    measure varchar not null,
    information double not null,
    most_folds double not null,
    estimate float[] not null
);
