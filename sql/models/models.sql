create view models as
select
    model, trainer, alignment, slicing, seeds, since, until, tokenizer, architecture, dimensions,
    "window" as window_size, epochs, negatives, min_count, sample, smoothness, language, cluster,
    controls, repeats, corpus
from staging.models;

comment on view models is 'One row per model: how it was trained.';
comment on column models.trainer is 'native, gensim, bernoulli, or imported.';
comment on column models.alignment is 'least-squares or procrustes; none for a Bernoulli model.';
comment on column models.slicing is 'The --slice setting.';
comment on column models.seeds is 'The random seeds, joined by commas.';
comment on column models.since is 'The first year used, if one was given.';
comment on column models.until is 'The last year used, if one was given.';
comment on column models.tokenizer is 'words or whitespace.';
comment on column models.architecture is 'cbow or skip-gram.';
comment on column models.dimensions is 'The length of a vector.';
comment on column models.window_size is 'Context words on each side.';
comment on column models.epochs is 'Passes over the text.';
comment on column models.negatives is 'Negative samples for each token.';
comment on column models.min_count is 'Occurrences that a word needs to get a vector.';
comment on column models.sample is 'The share of the text above which a word is thinned out.';
comment on column models.smoothness is 'The Bernoulli model''s lambda.';
comment on column models.language is 'The --language setting.';
comment on column models.cluster is
'What makes the units of evidence, given or chosen, if anything.';
comment on column models.controls is 'The columns within whose values the tests compare, if any.';
comment on column models.repeats is 'How a repeated passage counts as evidence: once or all.';
