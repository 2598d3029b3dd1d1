select model, trainer, alignment, slicing, seeds, dimensions, epochs
from models
order by model != $model, model;
