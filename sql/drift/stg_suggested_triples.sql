-- One row per model and changed word for which an axis can be suggested: between words like the
-- senses that it lost and gained, or else the neighbours that it most left behind and most gained.
-- Names and stop words are no ends, and where there is text the word must move that way.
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
    where not is_testable or (size != 'slight' and staging.is_of_the_word(driver))
    qualify row_number() over (partition by model order by rank) <= if(is_testable, 100, 1000)
),

dated as (
    select
        model, word, neighbor, rank,
        time - avg(time) over (partition by model, word) as lateness,
        count(distinct slice) over (partition by model, word) as all_slices
    from staging.neighbors
    semi join targets using (model, word)
    anti join staging.collapsed_slices using (model, slice)
    inner join staging.slices using (model, slice)
    where rank <= 10
),

-- A neighbour's lean is its closeness summed over the slices, early ones counting against it.
-- One that is near in a single slice of many is chance.
leans as (
    select model, word, neighbor, round(sum(lateness * (21 - rank)), 6) as lean
    from dated
    group by all
    having count(*) >= least(any_value(all_slices) // 4 + 1, 3)
),

proposed as (
    select
        model, word,
        min_by(neighbor, (lean, neighbor)) filter (lean < 0) as from_word,
        min_by(neighbor, (-lean, neighbor)) filter (lean > 0) as to_word,
        'neighbors' as suggested_by
    from leans
    anti join (select model, word as neighbor from unfit) as ends using (model, neighbor)
    group by model, word
    union all
    select model, word, from_word, to_word, 'senses' as suggested_by
    from staging.sense_ends
    anti join (select model, word as from_word from unfit) as lost using (model, from_word)
    anti join (select model, word as to_word from unfit) as gained using (model, to_word)
),

offered as (
    select *, word as target
    from proposed
    inner join targets using (model, word)
    where from_word is not null and to_word is not null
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
