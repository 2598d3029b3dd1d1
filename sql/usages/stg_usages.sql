create table staging.usages (
    model varchar not null,
    word varchar not null,
    slice varchar not null,
    example bigint,
    document_id varchar not null,
    snippet varchar not null,
    "match" varchar,
    match_start integer,
    "#part" integer not null -- noqa: RF05
);
