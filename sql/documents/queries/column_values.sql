-- The commonest values of one column of the documents.
with cells as (
    select columns(lambda name: name = $column)::varchar as "value"  -- noqa: PRS
    from staging.documents
    where "#model" = $model
)

select "value", count(*) as documents
from cells
where "value" is not null
group by "value"
order by documents desc, "value" asc
limit $limit;
