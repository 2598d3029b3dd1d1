-- vector becomes float[D] where every model has the same D.
create table staging.vectors (
    model varchar not null,
    word varchar not null,
    slice varchar not null,
    seed bigint not null,
    vector float[] not null,
    "#part" integer not null -- noqa: RF05
);
