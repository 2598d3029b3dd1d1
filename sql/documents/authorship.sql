create view authorship as
select
    year,
    count(*) as papers,
    avg(authors) as mean_authors,
    count(*) filter (authors = 1) / count(*) as single_author_share
from staging.author_counts
where authors > 0
group by year
order by year;

comment on view authorship is 'One row per year, if the source has an authors column.';
comment on column authorship.year is 'The documents'' year.';
comment on column authorship.papers is 'Documents that name their authors.';
comment on column authorship.mean_authors is 'Authors per paper.';
comment on column authorship.single_author_share is 'The share of papers with one author.';
