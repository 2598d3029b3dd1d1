create view corpus_warnings as
select model, kind, subject, message
from staging.corpus_warnings
order by model, kind, subject;

comment on view corpus_warnings is
'One row per model and feature of its corpus that can still mislead the tests.';
comment on column corpus_warnings.kind is
'cluster, mixture, confounded, few clusters, missing, pooled or repeats.';
comment on column corpus_warnings.subject is 'The column concerned, or text.';
comment on column corpus_warnings.message is 'What was seen, and the flag that allows for it.';
