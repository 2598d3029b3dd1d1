-- The words whose vectors are published.
create table staging.vocabulary (
    model varchar not null,
    word varchar not null,
    count bigint,
    frequency_rank integer not null,
    is_neighbor boolean not null,
    is_ranked boolean not null
);
