-- One row per model, split, group and triple: the cosines in that group's embedding over all
-- years, averaged over the seeds, and their ratio.
create table staging.group_cosines as
with members as (
    select distinct model, term, unnest(string_split(term, '|')) as word
    from (
        select model, unnest([target, from_word, to_word]) as term from staging.tracked_triples
    ) as terms
),

term_vectors as (
    select
        model, split, "group", seed, term,
        staging.concept_vector(list(vector order by word)) as vector
    from members
    inner join staging.group_vectors using (model, word)
    anti join (from members semi join staging.unknown_words using (model, word)) as incomplete
        using (model, term)
    group by all
),

cosines as (
    select
        model, split, "group", target, from_word, to_word,
        avg(staging.cosine(own.vector, origin.vector)) as cosine_from,
        avg(staging.cosine(own.vector, goal.vector)) as cosine_to
    from staging.tracked_triples
    inner join (select * rename (term as target) from term_vectors) as own
        using (model, target)
    left join (select * rename (term as from_word) from term_vectors) as origin
        using (model, from_word, split, "group", seed)
    left join (select * rename (term as to_word) from term_vectors) as goal
        using (model, to_word, split, "group", seed)
    group by all
)

select *, staging.ratio_of_cosines(cosine_from, cosine_to) as ratio
from cosines
order by all;
