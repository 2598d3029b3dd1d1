create table staging.tracked_axes as
select * from staging.axes_of('staging.tracked_triples')
order by triple;
