-- `noise` is the share's standard error, but for the error that all slices have alike.
create table staging.sense_shares (
    model varchar not null,
    encoder varchar not null,
    word varchar not null,
    sense integer not null,
    slice varchar not null,
    share double,
    share_low double,
    share_high double,
    noise double,
    occurrences bigint not null
);
