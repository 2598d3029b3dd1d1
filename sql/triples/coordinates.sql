create view coordinates as
select target, from_word, to_word, category
from staging.coordinates
where model = (select warehouse.primary_model from staging.warehouse);

comment on view coordinates is 'One row per tracked triple.';
