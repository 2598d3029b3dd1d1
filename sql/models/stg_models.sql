create table staging.models (
    model varchar not null,
    trainer varchar not null,
    alignment varchar not null,
    slicing varchar,
    seeds varchar not null,
    since integer,
    until integer,
    tokenizer varchar not null,
    architecture varchar,
    dimensions integer not null,
    "window" integer,
    epochs integer,
    negatives integer,
    min_count integer,
    sample double,
    smoothness double,
    documents_outside_years bigint not null,
    has_text boolean,
    -- Whether a word needs min_count uses in a slice, and not just in the corpus.
    counts_by_slice boolean,
    language varchar,
    cluster varchar,
    controls varchar,
    repeats varchar,
    corpus varchar,
    -- Where its indexed text is, relative to the warehouse's folder.
    corpus_folder varchar
);
