-- What formats 1 and 2 left unsaid. They had one corpus, the primary model's.
update staging.models set has_text = coalesce(has_text, true);

update staging.models set
    counts_by_slice = coalesce(counts_by_slice, trainer != 'bernoulli'),
    corpus = case when has_text then (select warehouse.primary_model from staging.warehouse) end;

update staging.documents set "#model" = warehouse.primary_model, corpus = warehouse.primary_model
from staging.warehouse;

update staging.usages set model = warehouse.primary_model, example = numbered.example
from staging.warehouse, (
    select
        rowid as place,
        row_number() over (partition by word, slice order by document_id, snippet) as example
    from staging.usages
) as numbered
where usages.rowid = numbered.place;

update staging.author_counts set model = warehouse.primary_model from staging.warehouse;

insert into staging.coordinates
select models.model, target, from_word, to_word, category
from staging.models
cross join staging.coordinates;

delete from staging.coordinates where model is null;

-- Format 1 folded a typed word by its case and its joints alone.
insert into staging.foldings
select
    model,
    tokenizer = 'whitespace' as keeps_case,
    '' as letters,
    [] as folded_letters,
    '^()()' as ignored,
    case when tokenizer = 'whitespace' then '\s+' else '[\s-]+' end as joints
from staging.models
anti join staging.foldings using (model);
