-- One row per model and tracked triple, with NULLs where there is too little data.
create table staging.trend_tests as
select model, target, from_word, to_word, estimate, margin, p_value
from staging.tracked_triples
left join staging.trend_tests_of('staging.tracked_triples')
    using (model, target, from_word, to_word)
order by all;
