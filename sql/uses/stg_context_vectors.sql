-- What a word adds to the context of a use near it.
create table staging.context_vectors (
    model varchar not null,
    number integer not null,
    word varchar not null,
    vector smallint[] not null
);
