create macro log_cosine_ratio(w, c1, c2) as ln(cosine_ratio(w, c1, c2));

comment on function log_cosine_ratio is
'The position of vector w between c1 and c2: ln(cosine_ratio). Positive is nearer to c1.';
