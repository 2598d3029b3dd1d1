-- The angle of a cosine, in degrees. An estimate of a cosine may lie beyond 1.
create macro staging.angle(cosine) as degrees(acos(if(abs(cosine) > 1, sign(cosine), cosine)));
