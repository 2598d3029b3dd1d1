-- One row per document that names its authors.
create table staging.author_counts (
    year integer not null,
    authors integer not null
);
