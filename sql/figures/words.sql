-- One row per model and word of the corpus, for checking what a user types.
create table staging.words as
select model, word, vocabulary.word is not null as is_published
from (select distinct model, word from staging.word_counts) as counted
left join staging.vocabulary using (model, word)
order by model, word;
