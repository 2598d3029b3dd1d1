-- The source's other columns are added to these.
create table staging.documents (
    date date not null,
    id varchar not null,
    year integer not null,
    slice varchar not null,
    tokens bigint not null
);
