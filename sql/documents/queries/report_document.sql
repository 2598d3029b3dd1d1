select columns(* exclude ("#model", "#row", corpus))::varchar  -- noqa: AM04
from staging.documents
where "#model" = $model and id = $id;
