-- The named table of trend tests as it is published. Each model's triples are one family.
create macro staging.trend_verdicts_of(trend_tests_name) as table
    with families as (
        select *, model as family from query_table(trend_tests_name)
    )

    select
        * exclude (estimate, margin, has_text, test_note, is_flawed),
        estimate as tested_slope,
        estimate - margin as tested_slope_low,
        estimate + margin as tested_slope_high,
        case when has_text then test_note else 'not tested: the model has no text' end as test_note,
        case
            when has_text and not is_flawed
                then
                    staging.verdict(
                        q_value,
                        'toward ' || case when estimate < 0 then to_word else from_word end,
                        'no detectable shift'
                    )
            else 'not tested'
        end as verdict
    from staging.q_values_of('families')
    inner join (select model, has_text is not false as has_text from staging.models) as models
        using (model);
