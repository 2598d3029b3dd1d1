-- The angle of a cosine, in degrees. An estimate of a cosine may lie beyond 1.
create macro staging.angle(cosine) as degrees(
    acos(case when abs(cosine) > 1 then sign(cosine) else cosine end)
);
