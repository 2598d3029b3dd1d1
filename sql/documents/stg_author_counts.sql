-- One row per model and document that names its authors.
create table staging.author_counts (
    model varchar not null,
    year integer not null,
    authors integer not null
);
