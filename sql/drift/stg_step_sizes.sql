-- How far a word's contexts move on entering a slice, less noise.
create table staging.step_sizes (
    model varchar not null,
    word varchar not null,
    slice varchar not null,
    score double not null,
    p_value double,
    "#part" integer not null -- noqa: RF05
);
