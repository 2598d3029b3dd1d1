-- How each model folds a typed word. text/lookup.py writes it, and says what the columns mean.
create table staging.foldings (
    model varchar not null,
    keeps_case boolean not null,
    letters varchar not null,
    folded_letters varchar[] not null,
    ignored varchar not null,
    joints varchar not null
);
