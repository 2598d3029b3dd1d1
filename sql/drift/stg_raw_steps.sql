-- One row per model, ranked word and slice after its first: how far the word's vector moved from
-- the last slice where it had one, averaged over the seeds.
-- A word's rows depend on no other word's.
create table staging.raw_steps as
with ranked as (
    select model, word, slice, time, seed, vector
    from staging.vectors
    semi join (from staging.vocabulary where is_ranked) as vocabulary using (model, word)
    inner join staging.slices using (model, slice)
),

paired as (
    select
        model, word, slice, time,
        lag(slice) over through_time as previous_slice,
        list_distance(vector, coalesce(lag(vector) over through_time, vector)) as distance
    from ranked
    window through_time as (partition by model, word, seed order by time)
)

select model, word, slice, time, previous_slice, avg(distance) as euclidean_step
from paired
where previous_slice is not null
group by all
order by model, word, time;
