-- One row per ranked word, or for all if $word is NULL: how much it changed, from what, to what and
-- when. Its senses tell that if they changed; or else its collocates or its neighbours, whichever
-- first has both sides. Those tell nothing of a change that is slight, or could be chance.
with facts as (from word_facts as ranked),

sense_changes as (from word_sense_change as changed),

accounts as (
    select word, 0 as turn, 'senses' as told_by, "before", "after" from sense_changes
    union all
    select
        word, 1 as turn, 'collocates' as told_by,
        coalesce(list(collocate order by rank) filter (direction = 'lost'), []) as "before",
        coalesce(list(collocate order by rank) filter (direction = 'gained'), []) as "after"
    from collocate_changes
    where model = $model and word = coalesce($word, word) and rank <= 3
    group by word
    union all
    select word, 2 as turn, 'neighbours' as told_by, lost as "before", gained as "after"
    from word_turnover as turnover
    inner join facts using (word)
    -- They tell nothing of a change with only thin slices on one side of it.
    where coalesce(first_time < change_time and change_time <= last_time, true)
),

told as (
    select
        facts.*, told_by, accounts."before", accounts."after",
        is_notable or told_by = 'senses'
        or (select not has_text from staging.models where model = $model) as is_told,
        case
            when told_by = 'senses' then sense_changes.timing
            when facts.timing is not null then facts.timing
            when is_step_detected then concat('most between ', step_from, ' and ', step_slice)
        end as told_timing,
        case
            when told_by = 'senses' then sense_changes."time"
            when facts.timing is not null then change_time
            when is_step_detected then step_time
        end as told_time
    from facts
    left join (from accounts where len("before") + len("after") > 0) as accounts using (word)
    left join sense_changes using (word)
    qualify
        row_number() over (
            partition by word
            order by turn > 0, least(len(accounts."before"), len(accounts."after")) = 0, turn
        ) = 1
)

select
    rank, word,
    coalesce(if(is_told, "before", null), []) as "before",
    coalesce(if(is_told, "after", null), []) as "after",
    if(is_told, told_by, null) as told_by,
    if(is_told, told_timing, null) as "when",
    if(is_told, told_time, null) as "time",
    size, driver, driver_detail, is_name, count, score, q_value, is_detected, is_notable
from told
order by rank;
