select * exclude ("#model", "#row", corpus)  -- noqa: AM04
from staging.documents
where "#model" = $model and id = $id;
