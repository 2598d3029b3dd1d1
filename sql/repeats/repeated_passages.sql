create view repeated_passages as
select model, passage, documents, tokens, first_slice, last_slice, document_id
from staging.repeated_passages
order by model asc, (documents - 1) * tokens desc, passage asc, document_id asc;

comment on view repeated_passages is
'One row per model and passage that documents share: the 10,000 that repeat the most text.';
comment on column repeated_passages.passage is 'The first 200 tokens of the copy that counts.';
comment on column repeated_passages.documents is
'Documents that have it, exactly or nearly, other than inside a longer repeat.';
comment on column repeated_passages.tokens is 'Its length.';
comment on column repeated_passages.first_slice is 'The earliest slice that has it.';
comment on column repeated_passages.last_slice is 'The latest slice that has it.';
comment on column repeated_passages.document_id is 'The document whose copy counts.';
