-- The rows of the named table, each with the least false discovery rate at which the
-- Benjamini-Hochberg threshold of its model's and encoder's family admits its p_value.
-- For a row `in_family` that is its usual q_value. Any other row is held to the same threshold and
-- does not move it, so no figure depends on which words somebody has asked for.
create macro staging.sense_q_values_of(tests_name) as table
    with scaled as (
        select
            *,
            p_value * greatest(count(p_value) filter (in_family) over family, 1)
            / greatest(count(p_value) filter (in_family) over up_to, 1) as bound
        from query_table(tests_name)
        window
            family as (partition by model, encoder),
            up_to as (partition by model, encoder order by p_value nulls last)
    )

    select
        * exclude (in_family, bound),
        case
            when p_value is not null
                then least(bound, min(bound) filter (in_family) over down_to, 1)
        end as q_value
    from scaled
    window down_to as (partition by model, encoder order by p_value desc nulls first);
