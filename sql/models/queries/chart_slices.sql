select
    slices.slice, slices.time, slices.documents, slices.tokens, slices.words, slices.warning,
    (spans.end_month - spans.first_month) / 12 as years,
    floor(spans.first_month / 12)::integer as first_year,
    floor((spans.end_month - 1) / 12)::integer as last_year
from slices
inner join staging.slices as spans using (model, slice)
where model = $model
order by slices.time;
