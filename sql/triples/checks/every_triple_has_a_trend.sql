-- Tracked triples without exactly one row of coordinate_trends.
select model, target, from_word, to_word
from staging.tracked_triples
left join (select *, true as found from coordinate_trends) as trends
    using (model, target, from_word, to_word)
group by all
having count(found) != 1;
