-- One row per model and word that the dashboard's filter offers.
select model, word from neighbors where rank = 1
union
select model, target as word from coordinate_trends;
