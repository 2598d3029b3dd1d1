-- For the words that two groups use most differently, the collocates most typical of each side.
-- They describe the difference: they are not tested, and do not allow for dates or strata.
create table staging.split_collocates (
    model varchar not null,
    split varchar not null,
    group_a varchar not null,
    group_b varchar not null,
    word varchar not null,
    "group" varchar not null,
    rank integer not null,
    collocate varchar not null
);
