-- The change per year in each published word's contexts. Replicate 0 uses every document, and
-- each of the others leaves out one fold. `information` is the weighted sum of squares of time.
create table staging.context_slopes (
    model varchar not null,
    word varchar not null,
    replicate integer not null,
    information double not null,
    slope float[] not null
);
