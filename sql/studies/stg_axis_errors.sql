-- One row per scaled word and independent `part` of the error that its score takes from the axis.
-- The ends' documents give a part for each dimension. The choice of the ends' words gives one for
-- each turn in their lists, by the jackknife, so that paired words are left out together.
create macro staging.axis_errors(model_name, words_name, axis_name, scales_name) as table
    with end_words as (
        select
            turn, side, mean,
            count(*) over (partition by side) as members
        from query_table(words_name)
        where side != 0 and number is not null
    ),

    end_pulls as (
        select
            number, turn,
            side * (
                list_dot_product(gradient, mean::double[])
                - avg(list_dot_product(gradient, mean::double[])) over (partition by number, side)
            ) / sqrt(members * (members - 1)) as pull
        from query_table(scales_name), end_words
        where members > 1
    )

    select
        number, false as is_of_words,
        unnest(range(len(gradient))) as part,
        unnest(gradient) * sqrt(noise * unnest(noise_shape)) as error
    from query_table(scales_name), query_table(axis_name), staging.context_spaces
    where model = model_name
    union all
    select number, true as is_of_words, turn as part, sum(pull) as error
    from end_pulls
    group by number, turn;
