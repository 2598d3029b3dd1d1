-- Slices whose words' counts do not add up to their tokens.
select model, slice, tokens, counted
from slices
left join (
    select model, slice, sum(count) as counted from staging.word_counts group by all
) as totals using (model, slice)
where counted is distinct from tokens;
