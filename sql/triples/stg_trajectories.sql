create table staging.trajectories (
    model varchar not null,
    target varchar not null,
    from_word varchar not null,
    to_word varchar not null,
    word varchar not null,
    slice varchar not null,
    x double not null,
    y double not null
);
