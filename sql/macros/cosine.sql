-- A zero vector's cosine is NaN, which would sort ahead of every number.
create macro staging.cosine(a, b) as
case
    when list_dot_product(a::double[], a::double[]) > 0
        and list_dot_product(b::double[], b::double[]) > 0
        then nullif(list_cosine_similarity(a::double[], b::double[]), 'nan'::double)
end;
