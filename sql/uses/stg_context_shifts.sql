-- How far ordinary words' contexts lie from their own means in a slice: the `shift` of the
-- document's stratum plus that of the word's band. Each row has a stratum or a band.
create table staging.context_shifts (
    model varchar not null,
    slice varchar not null,
    stratum integer,
    band integer,
    shift float[] not null
);
