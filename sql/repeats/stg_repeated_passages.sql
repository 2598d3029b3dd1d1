create table staging.repeated_passages (
    model varchar not null,
    documents bigint not null,
    passage varchar not null,
    tokens bigint not null,
    first_slice varchar not null,
    last_slice varchar not null,
    document_id varchar not null
);
