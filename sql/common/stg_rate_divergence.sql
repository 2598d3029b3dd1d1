-- Jeffreys' divergence of two rates: large for a large factor, and more so for a common event.
-- The factor counts as 1,000 at most, so that a rate of zero has one.
create macro staging.rate_divergence(one, other) as
case
    when one = other then 0
    else
        abs(one - other)
        * -ln(greatest(least(one, other) / greatest(one, other), 0.001))
end;
