-- How far a word's contexts move, less noise: as a score, and as a share of the distance between
-- unrelated words. The pattern is 'gradual' from start_slice to end_slice, a 'step' between them,
-- or an 'episode' in them. is_stop_word marks a function word. topic_share is how much of the shift
-- the words far from it show too. Imported vectors give only a score.
create table staging.drift_sizes (
    model varchar not null,
    word varchar not null,
    score double,
    p_value double,
    distance double,
    is_stop_word boolean,
    pattern varchar,
    start_slice varchar,
    end_slice varchar,
    driver varchar,
    driver_detail varchar,
    topic_share double
);
