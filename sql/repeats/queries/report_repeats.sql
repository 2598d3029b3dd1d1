select passage, documents, first_slice, last_slice
from repeated_passages
where model = $model
order by documents desc, passage asc
limit $limit;
