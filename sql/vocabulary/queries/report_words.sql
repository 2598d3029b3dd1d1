-- The published words, the most frequent first: all, or those that are ranked or have neighbours.
select word
from staging.vocabulary
where model = $model
    and ($every or is_ranked or word in (select neighbors.word from neighbors where model = $model))
order by frequency_rank, word;
