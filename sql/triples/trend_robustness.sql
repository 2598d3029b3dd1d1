create view trend_robustness as
select
    a.model as model_a,
    b.model as model_b,
    count(a.slope * b.slope) as triples,
    count(*) filter (sign(a.slope) = sign(b.slope)) as same_sign,
    same_sign / nullif(triples, 0) as same_sign_share
from staging.coordinate_slopes as a
inner join staging.coordinate_slopes as b using (target, from_word, to_word)
-- The main model comes first, as the others are its ablations.
where (a.model != 'main', a.model) < (b.model != 'main', b.model)
group by a.model, b.model;

comment on view trend_robustness is
'One row per pair of models: how many tracked slopes keep their sign between them.';
comment on column trend_robustness.model_a is 'One model.';
comment on column trend_robustness.model_b is 'The other.';
comment on column trend_robustness.triples is 'Triples with a slope in both.';
comment on column trend_robustness.same_sign is 'Those whose slopes have the same sign.';
comment on column trend_robustness.same_sign_share is 'same_sign / triples.';
