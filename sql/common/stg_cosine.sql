-- A zero vector has no direction. The built-in gives NaN for it, which sorts ahead of any number.
create macro staging.cosine(a, b) as
list_dot_product(a::double[], b::double[]) / nullif(
    sqrt(list_dot_product(a::double[], a::double[]) * list_dot_product(b::double[], b::double[])), 0
);
