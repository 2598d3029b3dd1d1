-- One row per model and word that both lost and gained a sense: a word like each of the two.
create table staging.sense_ends as
select
    trends.model,
    trends.word,
    min_by(like_word, (last_share - first_share, sense))
    filter (verdict in ('lost', 'declined')) as from_word,
    max_by(like_word, (last_share - first_share, sense)) filter (verdict = 'gained') as to_word
from staging.sense_trends as trends
where encoder = 'corpus'
group by all
having from_word != to_word
order by trends.model, trends.word;
