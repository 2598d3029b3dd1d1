create view usages as
select word, slice, time, example, document_id, snippet, "match", match_start, model as corpus
from staging.usages
inner join staging.slices using (model, slice)
where model in (select models.corpus from staging.models);

comment on view usages is
'One row per corpus, word, slice and example: up to three uses at random, no passage twice.';
comment on column usages.example is 'Counts from 1 within the word and slice.';
comment on column usages.document_id is 'The id in documents.';
comment on column usages.snippet is 'The word in its cleaned text.';
comment on column usages."match" is 'The word as the snippet spells it.';
comment on column usages.match_start is 'How many characters of the snippet come before it.';
