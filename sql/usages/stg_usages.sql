create table staging.usages (
    word varchar not null,
    slice varchar not null,
    document_id varchar not null,
    snippet varchar not null,
    "match" varchar,
    match_start integer
);
