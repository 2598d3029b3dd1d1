-- Says why a figure has no interval.
create macro staging.interval_note(estimate, margin) as
case when estimate is not null and margin is null then 'too few independent documents' end;
