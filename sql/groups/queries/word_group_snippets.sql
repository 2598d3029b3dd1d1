-- A stored use of a word in each group, or of every word if $word is NULL. It is from the latest
-- slice that has uses of the most groups, so that like stands beside like.
with uses as (
    select word, slice, time, example, document_id, snippet, "match"
    from staging.usages
    inner join staging.slices using (model, slice)
    where model = $model and word = coalesce($word, word)
),

cells as (
    select id, columns(* exclude (id))::varchar
    from staging.documents
    where "#model" = $model and id in (select uses.document_id from uses)
    -- Which of several documents with one id a use is from is not known.
    qualify count(*) over (partition by id) = 1
),

memberships as (
    select id as document_id, split, "group"
    from (unpivot cells on columns(* exclude (id)) into name split value "group") as cell
    semi join staging.group_pairs as pairs
        on pairs.model = $model and cell.split = pairs.split and "group" in (group_a, group_b)
),

placed as (
    select *, count(distinct "group") over (partition by word, split, slice) as present
    from uses
    inner join memberships using (document_id)
)

select word, split, "group", slice, document_id, snippet, nullif("match", word) as spelling
from placed
qualify
    row_number() over (
        partition by word, split, "group" order by present desc, time desc, example asc
    ) = 1
order by word, split, "group";
