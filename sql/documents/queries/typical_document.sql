select
    median(tokens)::bigint as median_tokens,
    (select models.language from staging.models where models.model = $model) as "language"
from staging.documents
where "#model" = $model;
