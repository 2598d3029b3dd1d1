create view phrase_candidates as
select model, phrase, count, score, documents
from staging.phrase_candidates
order by model asc, score desc, phrase asc;

comment on view phrase_candidates is
'One row per model and run of words that go together, which --phrases could join.';
comment on column phrase_candidates.phrase is 'Its words, as --phrases takes them.';
comment on column phrase_candidates.count is 'Occurrences of its tokens in a row.';
comment on column phrase_candidates.score is
'Normalized pointwise mutual information of its outer words: 0 is chance, 1 is never apart.';
comment on column phrase_candidates.documents is 'Documents that have it.';
