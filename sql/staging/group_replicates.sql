-- For each word of a tracked target, group_a less group_b along the triple's axis: the 'level'
-- within slices, and its 'trend' per year. The lists run over replicates, as in context_slopes.
create table staging.group_replicates (
    model varchar not null,
    split varchar not null,
    group_a varchar not null,
    group_b varchar not null,
    target varchar not null,
    from_word varchar not null,
    to_word varchar not null,
    measure varchar not null,
    word varchar not null,
    information double[] not null,
    estimates double[] not null
);
