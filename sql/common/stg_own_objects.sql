-- What the build created. Any other object in the file is the user's.
create table staging.own_objects (
    kind varchar not null,
    schema_name varchar not null,
    name varchar not null,
    mark varchar
);
