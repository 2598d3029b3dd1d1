-- One row per triple of the named table whose two ends are in enough documents to give an axis:
-- the mean context of from_word less that of to_word. A concept has the mean of its words'.
create macro staging.axes_of(triples_name) as table
with members as (
    select
        model, target, from_word, to_word,
        unnest(string_split(from_word || '|' || to_word, '|')) as word,
        unnest(range(len(string_split(from_word || '|' || to_word, '|'))))
        < len(string_split(from_word, '|')) as is_from
    from query_table(triples_name)
),

found as (
    select model, word, folds, mean
    from staging.context_means
    where word in (select members.word from members)
),

ends as (
    select
        model, target, from_word, to_word, is_from,
        sum(folds) as folds,
        list(mean::double[]) as means,
        list_transform(
            range(len(means[1])),
            lambda axis: list_avg(list_transform(means, lambda one: one[axis + 1]))
        ) as centre
    from members
    inner join found using (model, word)
    group by model, target, from_word, to_word, is_from
),

lines as (
    select
        model, target, from_word, to_word,
        arg_max(centre, is_from) as origin,
        arg_min(centre, is_from) as goal
    from ends
    where folds >= 4
    group by all
)

select
    model, target, from_word, to_word,
    list_transform(origin, lambda part, axis: part - goal[axis]) as direction,
    pow(list_distance(origin, goal), 2) as squared_length
from lines
where origin != goal;
