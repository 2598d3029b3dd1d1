-- One row per model and document. The source's other columns are added to these, and none of them
-- starts with #. "#row" is the document's row in the model's indexed corpus, from 0.
create table staging.documents (
    "#model" varchar not null,
    date date not null,
    id varchar not null,
    year integer not null,
    slice varchar not null,
    tokens bigint not null,
    corpus varchar not null,
    "#row" integer
);
