select model_a, model_b, triples, same_sign, same_sign_share
from trend_robustness
where $model in (model_a, model_b) and triples > 0
order by model_a, model_b;
