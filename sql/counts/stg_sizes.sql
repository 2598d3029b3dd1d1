-- One row for each whole slice, and one for each group within it.
create table staging.sizes (
    model varchar not null,
    slice varchar not null,
    split varchar not null,
    "group" varchar not null,
    is_whole boolean not null,
    documents bigint not null,
    tokens bigint not null
);
