-- The published test of the one triple in the named table. Its family is the tracked triples and
-- itself, so a tracked triple gets the q_value that it has in coordinate_trends.
create macro staging.asked_verdict_of(triple_name) as table
    with with_tracked as (
        select model, target, from_word, to_word, estimate, margin, p_value
        from query_table(triple_name)
        left join staging.trend_tests_of(triple_name) using (model, target, from_word, to_word)
        union all
        select model, target, from_word, to_word, estimate, margin, p_value
        from staging.trend_tests
        anti join query_table(triple_name) using (model, target, from_word, to_word)
    )

    select tested_slope, tested_slope_low, tested_slope_high, p_value, q_value, verdict
    from staging.trend_verdicts_of('with_tracked')
    semi join query_table(triple_name) using (model, target, from_word, to_word);
