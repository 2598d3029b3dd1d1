-- Each published word's mean context, and how many of the 32 folds of documents have the word.
create table staging.context_means (
    model varchar not null,
    word varchar not null,
    folds integer not null,
    mean float[] not null
);
