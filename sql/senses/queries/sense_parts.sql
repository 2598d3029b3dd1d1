-- What a word's senses are made of, and where they are stored.
select sense, name, parts, themes, space_folder, fitted_folder
from staging.senses
where model = $model and encoder = $encoder and word = $word
order by sense;
