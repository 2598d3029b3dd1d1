-- One row: the folded `terms`, and `hint`, which names any word of theirs that the corpus has but
-- the warehouse does not publish. A term with no word in the corpus is an error.
create macro staging.checked_terms(model_name, first_term, second_term, third_term) as table
with asked as (
    select
        list_transform(
            [
                staging.fold_term(first_term, any_value(models.tokenizer)),
                staging.fold_term(second_term, any_value(models.tokenizer)),
                staging.fold_term(third_term, any_value(models.tokenizer))
            ],
            lambda folded: coalesce(folded, '')
        ) as terms,
        count(*) as models_found
    from staging.models
    where models.model = model_name
),

members as (
    select term, unnest(string_split(term, '|')) as word
    from (select unnest(terms) as term from asked) as each_term
),

known as (
    select distinct word
    from staging.word_counts
    where word_counts.model = model_name and word in (select members.word from members)
),

published as (
    select word, frequency_rank from staging.vocabulary where vocabulary.model = model_name
),

unknown as (
    select min(term) as term
    from members
    where term not in (select members.term from members semi join known using (word))
),

suggestions as (
    select
        min_by(
            word, (damerau_levenshtein(word, left(term, 50)), frequency_rank), 3
        ).array_to_string(', ') as words
    from unknown
    inner join published on jaro_similarity(word, left(term, 50)) > 0.7
    where term is not null
)

select
    case
        when asked.models_found = 0
            then error(format(
                'There is no model "{}". The models are: {}.',
                coalesce(model_name, ''),
                (select string_agg(models.model, ', ') from staging.models)
            ))
        when unknown.term is not null
            then error(concat(
                format('Unknown word "{}": it does not occur in the corpus.', unknown.term),
                ' Did you mean: ' || suggestions.words || '?',
                if('_' in unknown.term, ' A phrase needs --phrases when building.', null)
            ))
        else asked.terms
    end as terms,
    (
        select staging.name_all(list(word)) from known anti join published using (word)
    ) || ' is too rare to be published: `semwarehouse track` adds it' as hint
from asked, unknown, suggestions;
