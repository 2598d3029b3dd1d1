select
    sum(documents)::bigint as documents,
    sum(tokens)::bigint as tokens,
    count(*) as slices,
    min_by(slice, time) as "first",
    max_by(slice, time) as "last",
    (select count(*) from rejected_documents where model = $model) as rejected,
    (select documents_outside_years from staging.models where model = $model) as outside
from slices
where model = $model;
