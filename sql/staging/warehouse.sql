create table staging.warehouse (
    format_version integer not null,
    primary_model varchar not null,
    corpus_folder varchar not null,
    token_folders varchar[] not null
);
