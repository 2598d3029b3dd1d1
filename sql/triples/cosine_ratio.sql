create macro cosine_ratio(w, c1, c2) as
staging.ratio_of_cosines(staging.cosine(w, c1), staging.cosine(w, c2));

comment on function cosine_ratio is
'cos(w, c1) / cos(w, c2) for three vectors. NULL where either cosine is at or below zero.';
