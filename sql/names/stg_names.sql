-- Whether a published word is a name: running text nearly always gives it a capital.
create table staging.names (
    model varchar not null,
    word varchar not null,
    is_name boolean not null
);
