create view adjustments as
select model, kind, subject, reason
from staging.adjustments
order by model, kind, subject;

comment on view adjustments is 'One row per model and choice that the build made by itself.';
comment on column adjustments.kind is 'slices, cluster or control.';
comment on column adjustments.subject is
'A column, alike texts, or order of documents. For slices: years, months, epochs or a slice.';
comment on column adjustments.reason is 'What was seen, and what was done about it.';
