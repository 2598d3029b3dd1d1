-- The tracked triples, in each model's own tokens.
create table staging.coordinates (
    model varchar not null,
    target varchar not null,
    from_word varchar not null,
    to_word varchar not null,
    category varchar
);
