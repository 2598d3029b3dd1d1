-- A word's mean context in a slice is its overall mean plus scale * deviation. `variance` is summed
-- over the dimensions. `folds` is the effective number that have the word here, and `most_folds`
-- the number that bear on its change within strata. split and group are '' for a whole slice.
-- `deviation` is packed, in 10 bits a dimension.
create table staging.context_slices (
    model varchar not null,
    word varchar not null,
    split varchar not null,
    "group" varchar not null,
    slice varchar not null,
    time double not null,
    weight float not null,
    variance float not null,
    folds float not null,
    most_folds float not null,
    scale float not null,
    deviation bigint[] not null,
    dimensions smallint not null,
    "#part" integer not null -- noqa: RF05
);
