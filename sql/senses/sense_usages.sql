create view sense_usages as
select
    model, encoder, word, sense, slice, slices.time,
    example, document_id, snippet, match, match_start, typicality
from staging.sense_usages
inner join staging.slices using (model, slice);

comment on view sense_usages is
'One row per model, encoder, word, sense, slice and example: one or two typical uses.';
comment on column sense_usages.example is 'Counts from 1, the most typical.';
comment on column sense_usages.typicality is 'Its closeness to the sense, times its confidence.';
comment on column sense_usages.document_id is 'The id in documents.';
comment on column sense_usages.snippet is 'The word in its cleaned text.';
comment on column sense_usages.match is 'The word as the text spells it.';
comment on column sense_usages.match_start is 'The characters before it in the snippet.';
