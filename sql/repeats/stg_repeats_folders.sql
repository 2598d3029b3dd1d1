-- Where the marks of a model's repeated passages are, relative to the warehouse's folder.
create table staging.repeats_folders (
    model varchar not null,
    folder varchar not null
);
