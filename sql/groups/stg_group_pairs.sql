-- One row per model, split and pair of its groups, with their sizes.
create table staging.group_pairs as
with totals as (
    select model, split, "group", sum(documents)::bigint as documents, sum(tokens)::bigint as tokens
    from staging.sizes
    where not is_whole
    group by all
)

select
    model, split,
    a."group" as group_a, b."group" as group_b,
    a.documents as documents_a, b.documents as documents_b,
    a.tokens as tokens_a, b.tokens as tokens_b
from totals as a
inner join totals as b using (model, split)
where a."group" < b."group"
order by all;
