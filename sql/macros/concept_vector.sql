-- The direction of a list of words' vectors, each with an equal say whatever its length.
create macro staging.concept_vector(member_vectors) as
case
    when len(member_vectors) = 1 then member_vectors[1]::double[]
    else
        list_reduce(
            list_transform(
                member_vectors::double[][],
                lambda one: list_transform(one, lambda part: part / sqrt(list_dot_product(one, one)))
            ),
            lambda total, one: list_transform(total, lambda part, axis: part + one[axis])
        )
end;
