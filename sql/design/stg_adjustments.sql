create table staging.adjustments (
    model varchar not null,
    kind varchar not null,
    subject varchar not null,
    reason varchar not null
);
