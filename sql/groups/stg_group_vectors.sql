-- The tracked words in each group's embedding over all years.
create table staging.group_vectors (
    model varchar not null,
    word varchar not null,
    split varchar not null,
    "group" varchar not null,
    seed bigint not null,
    vector float[] not null
);
