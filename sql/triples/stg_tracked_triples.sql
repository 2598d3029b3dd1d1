-- One row per model and tracked triple. A term's member words are string_split(term, '|').
create table staging.tracked_triples as
select
    models.model,
    coordinates.target,
    coordinates.from_word,
    coordinates.to_word
from staging.models
cross join staging.coordinates;
