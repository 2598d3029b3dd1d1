select model, seed, epoch, curve.term, curve.text, curve.value
from (
    select
        model, seed, epoch,
        unnest([
            { 'term': 'observed words', 'text': 'training', 'value': l_pos },
            { 'term': 'observed words', 'text': 'held out', 'value': held_out_l_pos },
            { 'term': 'negative samples', 'text': 'training', 'value': l_neg },
            { 'term': 'negative samples', 'text': 'held out', 'value': held_out_l_neg },
            { 'term': 'prior', 'text': 'training', 'value': l_prior },
            { 'term': 'total', 'text': 'training', 'value': l_pos + l_neg + l_prior }
        ]) as curve
    from training_log
) as curves
where curve.value is not null
order by all;
