-- Each published word's mean context. `folds` is the effective number of folds that have the word,
-- and `noise` the variance of the mean, summed over its dimensions.
create table staging.context_means (
    model varchar not null,
    word varchar not null,
    count bigint not null,
    folds double not null,
    weight double not null,
    noise double not null,
    mean float[] not null
);
