create view corpora as
select
    corpus,
    string_agg(model, ', ' order by model) as models,
    any_value(sizes.documents) as documents,
    any_value(sizes.first_date) as first_date,
    any_value(sizes.last_date) as last_date
from staging.models
inner join (
    select corpus, count(*) as documents, min(date) as first_date, max(date) as last_date
    from documents
    group by corpus
) as sizes using (corpus)
group by corpus
order by corpus;

comment on view corpora is 'One row per corpus.';
comment on column corpora.models is 'The models that are built on it, joined by commas.';
comment on column corpora.documents is 'Its rows of documents.';
comment on column corpora.first_date is 'The date of its earliest document.';
comment on column corpora.last_date is 'The date of its latest document.';
