create table staging.corpus_warnings (
    model varchar not null,
    kind varchar not null,
    subject varchar not null,
    message varchar not null
);
