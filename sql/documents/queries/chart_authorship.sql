select year::varchar as slice, year + 0.5::double as time, papers, mean_authors, single_author_share
from authorship
where corpus = (select models.corpus from models where models.model = $model)
order by year;
