create table staging.warehouse (
    format_version integer not null,
    primary_model varchar not null,
    corpus_folder varchar,
    token_folders varchar[]
);
