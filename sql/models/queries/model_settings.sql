-- What a page needs to fold a typed word. A lone file of an earlier release may have no
-- foldings. Of the inflected forms, which are many, a page gets those of ranked words.
select
    models.tokenizer = 'whitespace' as keeps_case,
    coalesce(letters, '') as letters,
    coalesce(folded_letters, []) as folded_letters,
    coalesce(ignored, '^()()') as ignored,
    coalesce(joints, case when tokenizer = 'whitespace' then '\s+' else '[\s-]+' end) as joints,
    (
        select list({ 'form': form, 'word': word } order by form)
        from staging.word_forms
        inner join staging.vocabulary using (model, word)
        where word_forms.model = $model and (is_ranked or regexp_matches(word, '[-.'']'))
    ) as forms
from staging.models
left join staging.foldings using (model)
where models.model = $model;
