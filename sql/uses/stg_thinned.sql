-- At most about `max_uses` of the named table of uses. Each word's slices share them evenly, and
-- keep their first documents, which are a random sample. Whole contexts cost far more than scores.
create macro staging.thinned(model_name, uses_name, max_uses) as table
    with numbered_uses as (
        select
            used.*,
            rank() over (partition by number, slice order by document) as turn
        from query_table(uses_name) as used
        inner join staging.folds_of(model_name) using (document)
    )

    select * exclude (turn)
    from numbered_uses
    qualify rank() over (order by turn) <= max_uses;
