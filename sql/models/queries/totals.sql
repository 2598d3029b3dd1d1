select
    sum(documents)::bigint as documents,
    sum(tokens)::bigint as tokens,
    count(*) as slices,
    min_by(slice, time) as "first",
    max_by(slice, time) as "last",
    (select count(*) from rejected_documents where model = $model) as rejected,
    any_value(documents_outside_years) as outside,
    any_value(has_text) is not false as has_text,
    any_value(cluster) as cluster,
    any_value(controls) as controls
from slices
inner join staging.models using (model)
where model = $model;
