create table staging.rejected_documents (
    model varchar not null,
    file varchar not null,
    "row" bigint,
    id varchar,
    reason varchar not null
);
