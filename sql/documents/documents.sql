-- The source's columns are not known ahead, so they cannot be listed.
create view documents as
select id, * exclude (id, "#model", "#row")
from staging.documents
where ("#model", year) in (select (listed.model, listed.year) from staging.listed_years as listed);

comment on view documents is 'One row per corpus and document, with the source''s other columns.';
comment on column documents.id is 'The source''s id, or else one made from the content.';
comment on column documents.date is 'The date; a missing month or day is the first.';
comment on column documents.year is 'The year of the date.';
comment on column documents.tokens is 'Tokens after cleaning.';
