-- Two negative cosines have a finite ratio, but it points the wrong way.
create macro staging.ratio_of_cosines(to_first, to_second) as
case
    when to_first > 0 and to_second > 0 and isfinite(to_first + to_second) then to_first / to_second
end;
