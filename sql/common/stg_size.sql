-- A word for a distance, which is a share of that between unrelated words. Only findings have one.
-- A stop word's contexts follow style and set phrases, however far they move.
create macro staging.size(q_value, distance, is_stop_word) as
case
    when staging.is_finding(q_value) is not true then null
    when is_stop_word or distance < 0.5 then 'slight'
    when distance < 0.75 then 'moderate'
    else 'large'
end;
