select
    left(passage, 400) || if(length(passage) > 400, '…', '') as snippet,
    documents, first_slice, last_slice
from repeated_passages
where model = $model
order by documents desc, passage asc
limit $limit;
