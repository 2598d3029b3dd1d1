-- One row per model, encoder, word, sense and document that may have the sense. `uses` adds up the
-- probabilities of the document's uses of the word, and `confident_uses` counts those from 0.9 up.
create table staging.sense_documents (
    model varchar not null,
    encoder varchar not null,
    word varchar not null,
    sense integer not null,
    "#row" integer not null, -- noqa: RF05
    uses float not null,
    confident_uses integer not null,
    "#part" integer not null -- noqa: RF05
);
