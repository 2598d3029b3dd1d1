create table staging.sense_usages (
    model varchar not null,
    encoder varchar not null,
    word varchar not null,
    sense integer not null,
    slice varchar not null,
    example integer not null,
    document_id varchar not null,
    snippet varchar not null,
    match varchar not null,
    match_start integer not null,
    typicality float,
    "#part" integer not null -- noqa: RF05
);
