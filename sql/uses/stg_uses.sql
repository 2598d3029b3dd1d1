-- One row per sampled use of a word that occurs 30 times, in order of the word's number.
-- `document` is a "#row" of staging.documents, which has the word `occurrences` times. Of the
-- slice's documents that have the word, the first `share` were kept. The `neighbors` are a word's
-- number, or 0, for each place in the window, in 15 bits each. The use's context is the sum of
-- their context_vectors, each times the closeness of its place, over `length`.
create table staging.uses (
    model varchar not null,
    number integer not null,
    document integer not null,
    occurrences integer not null,
    share float not null,
    length integer not null,
    neighbors_1 bigint not null,
    neighbors_2 bigint not null,
    neighbors_3 bigint not null,
    neighbors_4 bigint not null,
    "#part" integer not null -- noqa: RF05
);
