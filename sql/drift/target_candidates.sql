create view target_candidates as
select
    model, word, rank, count, stability, changing_neighbors, from_word, to_word, suggested_by
from staging.target_candidates
left join staging.suggested_triples using (model, word);

comment on view target_candidates is
'One row per model and word of the 1,000 most frequent whose neighbours change: triples to try.';
comment on column target_candidates.rank is '1 is the least stable.';
comment on column target_candidates.count is 'Occurrences in the corpus.';
comment on column target_candidates.stability is 'Its stability at k = 10.';
comment on column target_candidates.changing_neighbors is
'Words that are among its ten nearest in some slices but not in all.';
comment on column target_candidates.from_word is
'A word like the sense that it lost, or a neighbour that it left. NULL unless it moved that way.';
comment on column target_candidates.to_word is
'A word like the sense that it gained, or else the neighbour that it most gained.';
comment on column target_candidates.suggested_by is 'Where the ends are from: senses or neighbors.';
