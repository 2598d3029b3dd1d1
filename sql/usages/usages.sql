create view usages as
select
    word, slice, slices.time,
    row_number()
        over (partition by word, slice, slices.time order by document_id, snippet)
        as example,
    document_id, snippet, "match", match_start
from staging.usages
inner join staging.slices using (slice)
where slices.model = (select warehouse.primary_model from staging.warehouse);

comment on view usages is
'One row per word, slice and example: up to three real uses, picked at random, no passage twice.';
comment on column usages.example is 'Counts from 1 within the word and slice.';
comment on column usages.document_id is 'The id in documents.';
comment on column usages.snippet is 'The word in its cleaned text.';
comment on column usages."match" is 'The word as the snippet spells it.';
comment on column usages.match_start is 'How many characters of the snippet come before it.';
