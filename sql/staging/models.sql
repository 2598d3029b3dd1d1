create table staging.models (
    model varchar not null,
    trainer varchar not null,
    alignment varchar not null,
    slicing varchar not null,
    seeds varchar not null,
    since integer,
    until integer,
    tokenizer varchar not null,
    architecture varchar not null,
    dimensions integer not null,
    "window" integer not null,
    epochs integer not null,
    negatives integer not null,
    min_count integer not null,
    sample double not null,
    smoothness double,
    documents_outside_years bigint not null
);
