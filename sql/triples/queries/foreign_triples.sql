-- Triples are tracked for a whole folder. Where it has several corpora, one with a word that this
-- model lacks may tell of another's text.
create temp table foreign_triples as
with members as (
    select
        [target, from_word, to_word] as triple,
        unnest(string_split(concat_ws('|', target, from_word, to_word), '|')) as word
    from staging.coordinates
    where model = $model
)

select distinct triple
from members
inner join staging.unknown_words using (word)
where model = $model and exists (from staging.models anti join own_models using (model));
