-- A word for a distance, which is a share of that between unrelated words. Only findings have one.
-- A function word's contexts follow style and set phrases, so only a complete change counts.
create macro staging.size(q_value, distance, is_stop_word) as
case
    when staging.is_finding(q_value) is not true then null
    when distance < case when is_stop_word then 1 else 0.5 end then 'slight'
    when distance < 0.75 then 'moderate'
    else 'large'
end;
