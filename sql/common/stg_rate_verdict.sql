-- The verdict on a rate. `finding` names a change that matters, or is NULL if none is seen.
-- `steady` is a test of equivalence: the 95% interval of the change from end to end, `low` to
-- `high`, lies within plus and minus `margin`, and no detected peak or dip lies further out than
-- that (`swing`, from the nearer end). Without an interval, nothing is ruled out.
create macro staging.rate_verdict(q_value, finding, low, high, swing, margin) as
case
    when q_value is null then 'too little data'
    when staging.is_finding(q_value) and finding is not null then finding
    when staging.is_finding(q_value) and swing >= margin then 'unclear'
    when low > -margin and high < margin then 'steady'
    else 'unclear'
end;
