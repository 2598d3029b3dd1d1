-- How far a word's contexts move along a line and along a parabola, less noise, and how far its
-- aligned vectors move as a multiple of what is usual for a word so frequent.
create table staging.drift_sizes (
    model varchar not null,
    word varchar not null,
    trend_size double,
    bend_size double,
    vector_ratio double not null,
    p_value double
);
