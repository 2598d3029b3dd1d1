create view frequency_trends as
select
    model, word, first_slice, growth, p_value, q_value, verdict, rank, verdicts.shape,
    1e6 * first_rate::double as first_per_million,
    1e6 * last_rate::double as last_per_million,
    last_slice, count, documents, growth_low, growth_high, taken_up, used_until
from staging.frequency_verdicts as verdicts
inner join staging.frequency_tests using (model, word)
order by model, verdict, rank;

comment on view frequency_trends is
'One row per model and word in ten documents or more: whether it became more or less common.';
comment on column frequency_trends.first_slice is 'The first slice where it occurs.';
comment on column frequency_trends.growth is
'last_per_million over first_per_million, less 1: 2 is tripled, -0.5 is halved, -1 is gone.';
comment on column frequency_trends.growth_low is 'The lower end of its 95% interval.';
comment on column frequency_trends.growth_high is
'The upper end of its 95% interval. NULL where first_per_million is zero.';
comment on column frequency_trends.taken_up is
'For a new word, the slice from which it is in regular use. Stray uses may come earlier.';
comment on column frequency_trends.used_until is
'For a word that is gone, the last slice of its regular use.';
comment on column frequency_trends.p_value is
'For no change in its rate, steady, late or brief. NULL if there are too few units of evidence.';
comment on column frequency_trends.q_value is
'Benjamini-Hochberg, over the model''s rows, each weighted by its documents (from 50 to 200).';
comment on column frequency_trends.verdict is
'new, rising, falling, gone, steady (a factor of 1.25 is ruled out), unclear or too little data.';
comment on column frequency_trends.rank is
'Among words with its verdict: 1 has the largest change, by factor and by frequency together.';
comment on column frequency_trends.shape is
'rose, fell, rose and fell, or fell and rose, however slightly. NULL if no change is detected.';
comment on column frequency_trends.first_per_million is
'Its rate in about the first fifth of the slices, allowing for --control and repeated passages.';
comment on column frequency_trends.last_per_million is 'The same in about the last fifth.';
comment on column frequency_trends.last_slice is 'The last slice where it occurs.';
comment on column frequency_trends.count is 'Occurrences in the corpus.';
comment on column frequency_trends.documents is
'Documents that have it, outside repeated passages.';
