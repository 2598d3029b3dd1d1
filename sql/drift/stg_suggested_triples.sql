-- One row per model and changed word for which an axis can be suggested: between words like the
-- senses that it lost and gained, or else the neighbours that it most left behind and most gained.
-- Where there is text, the word must be shown to move that way. A set phrase has no such ends.
create table staging.suggested_triples as
with unfit as (
    select model, word from staging.stop_words
    union
    select model, word from staging.names where is_name
),

targets as (
    select model, word, rank as drift_rank, has_text is not false as is_testable
    from staging.drift_scores
    inner join staging.models using (model)
    anti join unfit using (model, word)
    where not is_testable or (size != 'slight' and coalesce(driver in ('general', 'topic'), true))
    qualify row_number() over (partition by model order by rank) <= if(is_testable, 100, 1000)
),

lists as (
    select
        model, word, neighbors,
        time - avg(time) over (partition by model, word) as lateness,
        count(*) over (partition by model, word) as all_slices
    from staging.neighbors
    semi join targets using (model, word)
    anti join staging.collapsed_slices using (model, slice)
    inner join staging.slices using (model, slice)
),

dated as (
    select
        model, word, lateness, all_slices,
        unnest(neighbors) as neighbor,
        generate_subscripts(neighbors, 1) as rank
    from lists
),

-- The possible ends. A neighbour's lean is its closeness summed over the slices, early ones
-- counting against it. One that is near in a few slices of many is chance.
near as (
    select
        model, word, neighbor,
        round(sum(lateness * (21 - rank)) filter (rank <= 10), 6) as lean,
        count(*) filter (rank <= 10) > any_value(all_slices) // 4 as is_lasting
    from dated
    anti join (select model, word as neighbor from unfit) as ends using (model, neighbor)
    -- Another form of the word says nothing of its meaning.
    where not (starts_with(neighbor, word) or starts_with(word, neighbor))
    group by all
    having count(*) >= any_value(all_slices) / 10
),

proposed as (
    select
        model, word,
        min_by(neighbor, (lean, neighbor)) filter (lean < 0) as from_word,
        min_by(neighbor, (-lean, neighbor)) filter (lean > 0) as to_word,
        'neighbors' as suggested_by
    from near
    where is_lasting
    group by model, word
    union all
    select model, word, from_word, to_word, 'senses' as suggested_by
    from staging.sense_ends
    semi join (select model, word, neighbor as from_word from near) as lost
        using (model, word, from_word)
    semi join (select model, word, neighbor as to_word from near) as gained
        using (model, word, to_word)
),

offered as (
    select *, word as target
    from proposed
    inner join targets using (model, word)
    where not (starts_with(from_word, to_word) or starts_with(to_word, from_word))
),

spans as (
    select model, max(time) - min(time) as years from staging.slices group by model
),

to_test as (
    select distinct model, target, from_word, to_word from offered where is_testable
)

select model, word, from_word, to_word, suggested_by, drift_rank
from offered
inner join spans using (model)
left join staging.trend_tests_of('to_test', null, null) using (model, target, from_word, to_word)
-- Neighbours are the noisier guess, so the word must go more of the way between them.
where not is_testable
    or (p_value < 0.01 and -estimate * years >= if(suggested_by = 'senses', 0.5, 0.75))
qualify row_number() over (partition by model, word order by suggested_by = 'senses' desc) = 1
order by model, drift_rank;
