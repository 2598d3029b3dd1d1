-- Why a triple has no test, or why its figures need care.
create macro staging.test_note(p_value, shortfall, is_uncertain) as
case
    when p_value is null
        then 'too little data: too few independent, comparable documents have ' || shortfall
    when is_uncertain
        then 'the two ends are too alike or too rare to give a firm axis: sizes along it are rough'
end;
