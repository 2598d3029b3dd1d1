-- The model, and the others of its corpus.
create temp table own_models as
select other.model
from staging.models as own
inner join staging.models as other on own.model = other.model or own.corpus = other.corpus
where own.model = $model;
