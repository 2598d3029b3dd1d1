-- One row per model and word of staging.uses. `number` is its rank by frequency, and the words of
-- a `band` are of like frequency. `noise` is the variance of its mean context, summed over the
-- dimensions.
create table staging.sampled_words (
    model varchar not null,
    number integer not null,
    word varchar not null,
    count bigint not null,
    band integer not null,
    noise float not null,
    mean float[] not null
);
