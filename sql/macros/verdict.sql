-- A test's outcome in words. `finding` is what to say if it is significant.
create macro staging.verdict(q_value, finding, no_finding) as
case
    when q_value is null then 'too little data'
    when q_value < 0.05 then finding
    else no_finding
end;
