-- Each sense's share of a word's uses in each slice: for every word if $word is NULL.
select
    word, sense,
    format('{}. {}', sense, coalesce(senses.name, senses.label)) as title,
    verdict,
    slice, time, shares.share, share_low, share_high, shares.occurrences
from sense_shares as shares
inner join senses using (model, encoder, word, sense)
inner join sense_trends using (model, encoder, word, sense)
where model = $model and encoder = $encoder and word = coalesce($word, word)
order by word, sense, time;
