create table staging.rejected_documents (
    file varchar not null,
    "row" bigint,
    id varchar,
    reason varchar not null
);
