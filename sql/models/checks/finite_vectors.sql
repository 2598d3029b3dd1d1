-- Vectors that are zero or not finite.
select model, word, slice, seed
from staging.vectors
where not (list_dot_product(vector, vector) between 1e-30 and 1e30);
