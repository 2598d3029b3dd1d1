-- Documents that have a word.
-- split and group are '' for a whole slice.
create table staging.document_counts (
    model varchar not null,
    word varchar not null,
    split varchar not null,
    "group" varchar not null,
    slice varchar not null,
    documents bigint not null,
    "#part" integer not null -- noqa: RF05
);
