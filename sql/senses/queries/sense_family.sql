-- The stored senses whose tests set the threshold for any other word's.
from staging.senses
where model = $model and encoder = 'corpus' and in_family;
