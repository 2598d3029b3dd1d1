create view repeated_documents as
select model, file, "row", id, reason, repeats_id, kept
from staging.repeated_documents;

comment on view repeated_documents is 'One row per model and document that repeats an earlier one.';
comment on column repeated_documents.id is 'The document''s id.';
comment on column repeated_documents.reason is
'repeated row (id, date, text and, in one build, every column), repeated id or repeated text.';
comment on column repeated_documents.repeats_id is 'The id of the earlier document.';
comment on column repeated_documents.kept is 'False for a repeated row, which is counted once.';
