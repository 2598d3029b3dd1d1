-- The words of tracked triples that a model's corpus does not have. A concept with such a word gets
-- no figure, as that would be the figure of a smaller concept.
create table staging.unknown_words as
select distinct model, word
from (
    select model, unnest(string_split(concat_ws('|', target, from_word, to_word), '|')) as word
    from staging.tracked_triples
) as tracked
-- Every tracked word that occurs at all is published.
anti join staging.vocabulary using (model, word);
