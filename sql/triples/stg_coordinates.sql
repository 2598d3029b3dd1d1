create table staging.coordinates (
    target varchar not null,
    from_word varchar not null,
    to_word varchar not null,
    category varchar
);
