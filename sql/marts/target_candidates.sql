create view target_candidates as
select model, word, rank, count, stability, changing_neighbors, from_word, to_word
from staging.target_candidates;

comment on view target_candidates is
'One row per model and word of the 1,000 most frequent whose neighbours change: triples to try.';
comment on column target_candidates.rank is '1 is the least stable.';
comment on column target_candidates.count is 'Occurrences in the corpus.';
comment on column target_candidates.stability is 'Its stability at k = 10.';
comment on column target_candidates.changing_neighbors is
'Words that are among its ten nearest in some slices but not in all.';
comment on column target_candidates.from_word is 'The neighbour that it most left behind.';
comment on column target_candidates.to_word is 'The neighbour that it most gained.';
