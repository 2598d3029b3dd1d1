-- Each word's share of the tokens at the ends, and the test, which caps a document's repetitions.
-- A word is absent at an end if text that should have had it in many documents has next to none.
create table staging.frequency_tests (
    model varchar not null,
    word varchar not null,
    documents integer not null,
    first_tokens float not null,
    first_rate float not null,
    last_rate float not null,
    -- The 95% interval of last_rate / first_rate. It has no upper end where first_rate is zero.
    ratio_low float,
    ratio_high float,
    first_capped_rate float not null,
    last_capped_rate float not null,
    peak_capped_rate float not null,
    trough_capped_rate float,
    in_use_from varchar,
    in_use_until varchar,
    shape varchar not null,
    has_direction boolean not null,
    is_absent_at_first boolean not null,
    is_absent_at_last boolean not null,
    p_value double
);
