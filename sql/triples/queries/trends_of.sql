select * from coordinate_trends
where [model, target, from_word, to_word] in (select unnest($triples::varchar[][]))
order by model, target, from_word, to_word;
