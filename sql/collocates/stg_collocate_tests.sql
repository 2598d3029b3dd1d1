-- Every candidate that was tested: the share of the word's uses that have it, at each end.
create table staging.collocate_tests (
    model varchar not null,
    word varchar not null,
    collocate varchar not null,
    first_share float not null,
    last_share float not null,
    has_direction boolean not null,
    p_value double
);
