-- One row per slice and word on side 0 that occurs there, from the named tables of words, their
-- scales and their slice means. A term's figure is the mean of its members' `value`. That starts
-- from all of its words' overall scores, so a list does not move because it lost a member.
create macro staging.list_members(words_name, scales_name, means_name) as table
    with overall_scores as (
        select
            term, number, overall,
            avg(overall) over (partition by term) as term_overall
        from query_table(words_name)
        inner join query_table(scales_name) using (number)
        where side = 0
    )

    select
        slice, term, number,
        1 / count(*) over by_term as coefficient,
        mean + term_overall - avg(overall) over by_term as value
    from (
        select distinct number, slice, mean from query_table(means_name) where clustering = 1
    ) as present
    inner join overall_scores using (number)
    window by_term as (partition by slice, term);
