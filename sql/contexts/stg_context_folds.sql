-- How each fold bears on an estimate for a word: its 'mean', its 'trend', or a comparison of
-- group_contrasts. Without the fold, the estimate's information falls by `leverage`, and the
-- estimate by scale * score over the information that is left (for a mean, by scale * score).
-- `score` is packed, in 5 bits a dimension.
create table staging.context_folds (
    model varchar not null,
    word varchar not null,
    comparison varchar not null,
    fold tinyint not null,
    leverage float not null,
    scale float not null,
    score bigint[] not null,
    dimensions smallint not null,
    "#part" integer not null -- noqa: RF05
);
