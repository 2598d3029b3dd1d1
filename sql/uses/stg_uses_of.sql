-- The sampled uses of the words whose `number` the named table has. A document that has a word k
-- times has the `weight` root k, which its sampled uses share equally.
create macro staging.uses_of(model_name, numbers_name) as table
    select
        number, document, occurrences, share,
        [
            neighbors_1 & 32767, (neighbors_1 >> 15) & 32767, neighbors_1 >> 30,
            neighbors_2 & 32767, (neighbors_2 >> 15) & 32767, neighbors_2 >> 30,
            neighbors_3 & 32767, (neighbors_3 >> 15) & 32767, neighbors_3 >> 30,
            neighbors_4
        ]::smallint[] as neighbors,
        sqrt(occurrences) as weight,
        count(*) over (partition by number, document) as sampled,
        1 / (sampled * length) as scale
    from staging.uses
    where uses.model = model_name
        and number in (select asked.number from query_table(numbers_name) as asked);
