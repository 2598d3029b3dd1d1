-- One row per model, word and slice. The nearest neighbour is first.
create table staging.neighbors (
    model varchar not null,
    word varchar not null,
    slice varchar not null,
    neighbors varchar[] not null,
    similarities float[] not null,
    "#part" integer not null -- noqa: RF05
);
