create view usages as
select
    word, slice, slices.time,
    row_number()
        over (partition by word, slice, slices.time order by document_id, snippet)
        as example,
    document_id, snippet
from staging.usages
inner join staging.slices using (slice)
where slices.model = (select warehouse.primary_model from staging.warehouse);

comment on view usages is
'One row per word, slice and example: up to three real uses, from documents picked at random.';
comment on column usages.example is 'Counts from 1 within the word and slice.';
comment on column usages.document_id is 'The id in documents.';
comment on column usages.snippet is 'The word in its cleaned text.';
