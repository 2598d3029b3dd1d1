-- One row per model, split, pair of groups and triple, with both groups' cosines side by side.
create table staging.paired_cosines as
select
    model, split, group_a, group_b, target, from_word, to_word,
    a.cosine_from as cosine_from_a, b.cosine_from as cosine_from_b,
    a.cosine_to as cosine_to_a, b.cosine_to as cosine_to_b,
    a.ratio as ratio_a, b.ratio as ratio_b,
    documents_a, documents_b, tokens_a, tokens_b
from staging.group_pairs
inner join staging.tracked_triples using (model)
left join (select * rename ("group" as group_a) from staging.group_cosines) as a
    using (model, split, group_a, target, from_word, to_word)
left join (select * rename ("group" as group_b) from staging.group_cosines) as b
    using (model, split, group_b, target, from_word, to_word)
order by all;
