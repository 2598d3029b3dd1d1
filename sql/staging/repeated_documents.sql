create table staging.repeated_documents (
    file varchar not null,
    "row" bigint,
    id varchar not null,
    reason varchar not null,
    repeats_id varchar not null,
    kept boolean not null
);
