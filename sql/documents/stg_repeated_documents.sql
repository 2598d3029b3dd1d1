create table staging.repeated_documents (
    model varchar not null,
    file varchar not null,
    "row" bigint,
    id varchar not null,
    reason varchar not null,
    repeats_id varchar not null,
    kept boolean not null
);
