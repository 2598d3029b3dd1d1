with roles as (
    select unnest(string_split(target, '|')) as word, 'targets' as "role"
    from coordinate_trends
    where model = $model
    union
    select
        unnest(string_split(from_word || '|' || to_word, '|')) as word,
        'coordinate words' as "role"
    from coordinate_trends
    where model = $model
)

select
    word, "role", k, score, p_value,
    if("role" = 'targets', target_mean, coordinate_mean) as mean
from stability
inner join roles using (word)
inner join stability_tests using (model, k)
where model = $model and score is not null
order by k, "role", word;
