create view coordinates as
select target, from_word, to_word, category
from staging.coordinates;

comment on view coordinates is 'One row per tracked triple.';
