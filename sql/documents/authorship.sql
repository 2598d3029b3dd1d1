create view authorship as
select
    year,
    count(*) as papers,
    avg(authors) as mean_authors,
    count(*) filter (authors = 1) / count(*) as single_author_share,
    corpus
from staging.author_counts
inner join staging.listed_years using (model, year)
where authors > 0
group by corpus, year
order by corpus, year;

comment on view authorship is 'One row per corpus and year, if the source has an authors column.';
comment on column authorship.year is 'The documents'' year.';
comment on column authorship.papers is 'Documents that name their authors.';
comment on column authorship.mean_authors is 'Authors per paper.';
comment on column authorship.single_author_share is 'The share of papers with one author.';
