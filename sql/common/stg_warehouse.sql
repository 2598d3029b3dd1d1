create table staging.warehouse (
    format_version integer not null,
    primary_model varchar not null
);
