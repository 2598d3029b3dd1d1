create table staging.word_counts (
    model varchar not null,
    word varchar not null,
    slice varchar not null,
    count bigint not null,
    "#part" integer not null -- noqa: RF05
);
