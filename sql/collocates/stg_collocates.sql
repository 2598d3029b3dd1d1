create table staging.collocates (
    model varchar not null,
    word varchar not null,
    slice varchar not null,
    rank integer not null,
    collocate varchar not null,
    count bigint not null,
    log_dice float not null,
    "#part" integer not null -- noqa: RF05
);
