-- The direction of a list of words' vectors, each with an equal say whatever its length.
-- The linter cannot parse a lambda of two parameters.
-- noqa: disable=PRS,LT01
create macro staging.concept_vector(members) as
case
    when len(members) = 1 then members[1]::double[]
    else list_reduce(
        list_transform(
            members::double[][],
            lambda one: list_transform(one, lambda part: part / sqrt(list_dot_product(one, one)))
        ),
        lambda total, one: list_transform(total, lambda part, axis: part + one[axis])
    )
end;
