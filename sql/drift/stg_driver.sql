-- What drives a finding, given what its uses showed. Only findings have one.
create macro staging.driver(q_value, is_name, shown) as
case
    when staging.is_finding(q_value) is not true then null
    when is_name then 'name'
    else shown
end;
