-- One row per model and document, which is a "#row" of staging.documents. It has a fold under each
-- clustering and, last, under their intersection if there are several. Its `stratum` is the mix of
-- its `levels` of the controls. Trends leave out a stray slice, which has a few documents where
-- others have many.
create table staging.document_folds (
    model varchar not null,
    document integer not null,
    slice varchar not null,
    stratum integer not null,
    is_stray boolean not null,
    folds tinyint[] not null,
    levels integer[] not null
);
