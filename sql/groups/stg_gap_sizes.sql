-- How far a word's contexts differ between two groups within slices, less noise.
create table staging.gap_sizes (
    model varchar not null,
    split varchar not null,
    group_a varchar not null,
    group_b varchar not null,
    word varchar not null,
    score double not null,
    p_value double,
    distance double not null,
    is_stop_word boolean not null,
    driver varchar,
    driver_detail varchar,
    topic_share double
);
