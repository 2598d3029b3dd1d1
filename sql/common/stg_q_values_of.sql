-- The rows of the named table, with the Benjamini-Hochberg q_value of each p_value among those of
-- its `family`. A row with no p_value is not counted.
create macro staging.q_values_of(tests_name) as table
    with scaled as (
        select
            *,
            p_value * count(p_value) over (partition by family)
            / count(p_value) over (partition by family order by p_value nulls last) as bound
        from query_table(tests_name)
    )

    select
        * exclude (family, bound),
        min(bound) over (partition by family order by p_value desc nulls first) as q_value
    from scaled;
