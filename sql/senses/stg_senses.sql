-- A sense as it is reported. Its `parts` are the stored ones, which count from 0: several where
-- the user merged them. Only a pretrained encoder gives a `score`, the same for all of a word's.
-- `change`, its interval and `swing` are the test's, between the first and last fifths of the time.
-- `in_family` is false for a word that was examined only because somebody named it.
create table staging.senses (
    model varchar not null,
    encoder varchar not null,
    word varchar not null,
    sense integer not null,
    label varchar not null,
    name varchar,
    like_word varchar,
    change double,
    change_low double,
    change_high double,
    swing double,
    shape varchar not null,
    has_direction boolean not null,
    p_value double,
    in_family boolean not null,
    score double,
    space_folder varchar not null,
    fitted_folder varchar not null,
    parts integer[] not null,
    themes varchar[][] not null
);
