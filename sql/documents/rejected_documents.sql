create view rejected_documents as
select model, file, "row", id, reason
from staging.rejected_documents;

comment on view rejected_documents is 'One row per model and source row or file that is unusable.';
comment on column rejected_documents.id is 'The id, if it has one.';
comment on column rejected_documents.reason is 'Why it was left out.';
