-- One row per model and `form` that a typed word may fold to, with the word of the corpus that it
-- stands for. `hint` says why a word has no vectors in the warehouse, and what would give it some.
create table staging.words as
with counted as (
    select
        model, word,
        case when counts_by_slice then max(count) else sum(count) end
        >= min_count as is_trained,
        '(count ' || sum(count) || ') ' as counted_as
    from staging.word_counts
    inner join staging.models using (model)
    group by model, word, counts_by_slice, min_count
    union all
    select model, word, true as is_trained, '' as counted_as from staging.imported_words
),

hinted as (
    select
        model, word, vocabulary.frequency_rank,
        case
            when not is_trained
                then counted_as || 'is rarer than --min-count in every slice: use a wider --slice'
            when vocabulary.word is null
                then counted_as || 'is too rare to be published: `semwarehouse track` adds it'
        end as hint
    from counted
    left join staging.vocabulary using (model, word)
)

select model, word as form, word, hint, frequency_rank from hinted
union all
select model, form, word, hinted.hint, hinted.frequency_rank
from staging.word_forms
inner join hinted using (model, word)
anti join hinted as own on word_forms.model = own.model and word_forms.form = own.word
order by model, form;
