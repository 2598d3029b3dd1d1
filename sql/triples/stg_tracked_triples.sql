-- One row per model and tracked triple. A term's member words are string_split(term, '|').
create table staging.tracked_triples as
select model, target, from_word, to_word
from staging.coordinates;
