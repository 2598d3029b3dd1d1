select target, from_word, to_word, other.model as other_model, own.slope as x, other.slope as y
from coordinate_trends as own
inner join coordinate_trends as other using (target, from_word, to_word)
where own.model = $model and other.model != $model and x is not null and y is not null
order by other_model, target, from_word, to_word;
