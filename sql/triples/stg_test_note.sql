-- Why a triple has no test, or what its test went without. The arguments are columns of axes_of.
create macro staging.test_note(p_value, shortfall, flaw, left_out) as
case
    when flaw is not null then 'not tested: ' || flaw
    when p_value is null
        then 'too little data: too few independent, comparable documents have ' || shortfall
    else 'tested without ' || left_out || ', as too few documents have it'
end;
