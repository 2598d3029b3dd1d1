create table staging.top_words (
    model varchar not null,
    slice varchar not null,
    split varchar not null,
    "group" varchar not null,
    word varchar not null,
    count bigint not null
);
