-- One row per corpus and year: the model whose documents the public views list. That is the
-- corpus's first, unless --since or --until left the year out of it.
create table staging.listed_years as
select corpus, year, min_by("#model", ("#model" != corpus, "#model")) as model
from staging.documents
group by corpus, year
order by corpus, year;
