-- What counts as a finding, wherever one is named, counted or drawn.
create macro staging.is_finding(q_value) as q_value < 0.05;
