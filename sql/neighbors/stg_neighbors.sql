create table staging.neighbors (
    model varchar not null,
    word varchar not null,
    slice varchar not null,
    rank integer not null,
    neighbor varchar not null,
    similarity float not null,
    "#part" integer not null -- noqa: RF05
);
