-- What the model makes of each word of a typed term. `word` is NULL for one that it lacks.
with members as (
    select
        typed, turn,
        staging.fold_term(typed, keeps_case, letters, folded_letters, ignored, joints) as form
    from staging.foldings
    cross join unnest(regexp_split_to_array($term, '[|,]')) with ordinality as parts (typed, turn)
    where model = $model and trim(typed) != ''
)

select trim(typed) as typed, members.form, word, hint
from members
left join staging.words on members.form = words.form and words.model = $model
order by turn;
