-- The slices whose trained vectors all point much the same way. Their neighbours are not quoted.
create table staging.collapsed_slices as
select model, slice
from staging.slices
inner join staging.models using (model)
where mean_cosine > 0.8 and has_text is not false
order by model, slice;
