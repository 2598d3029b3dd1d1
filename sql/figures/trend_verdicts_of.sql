-- The named table of trend tests as it is published. Each model's triples are one family.
create macro staging.trend_verdicts_of(trend_tests_name) as table
    with families as (
        select *, model as family from query_table(trend_tests_name)
    )

    select
        model, target, from_word, to_word,
        estimate as tested_slope,
        estimate - margin as tested_slope_low,
        estimate + margin as tested_slope_high,
        p_value, q_value,
        staging.verdict(
            q_value,
            'toward ' || case when estimate < 0 then to_word else from_word end,
            'no detectable shift'
        ) as verdict
    from staging.q_values_of('families');
