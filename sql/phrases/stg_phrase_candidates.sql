create table staging.phrase_candidates (
    model varchar not null,
    phrase varchar not null,
    count bigint not null,
    documents bigint not null,
    score double not null
);
