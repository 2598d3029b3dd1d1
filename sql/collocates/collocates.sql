create view collocates as
select model, word, slice, time, rank, collocate, count, log_dice::double as log_dice
from staging.collocates
inner join staging.slices using (model, slice)
order by model, word, time, rank;

comment on view collocates is
'One row per model, ranked or tracked word, slice and rank: its ten most typical companions.';
comment on column collocates.rank is '1 has the highest log_dice.';
comment on column collocates.collocate is 'A word within three tokens of it; never a stop word.';
comment on column collocates.count is 'How often the two are that near in the slice.';
comment on column collocates.log_dice is
'14 + log2(2 count / the sum of the two words'' counts). One more is twice as typical.';
