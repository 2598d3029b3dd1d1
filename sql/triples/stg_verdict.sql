-- A test's outcome in words. `finding` is what to say if it is significant.
create macro staging.verdict(q_value, finding, no_finding) as
case
    when q_value is null then 'too little data'
    when staging.is_finding(q_value) then finding
    else no_finding
end;
