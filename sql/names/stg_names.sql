-- Whether a published word is written with a capital in running text.
create table staging.names (
    model varchar not null,
    word varchar not null,
    is_name boolean not null
);
