-- Typed text, such as 'Asylum, asylum seekers', as tokens joined by '|': the twin of
-- text.tokens.concept_members.
create macro staging.fold_term(typed, tokenizer) as
regexp_replace(
    trim(
        regexp_replace(
            '|'
            || case when tokenizer = 'whitespace' then typed else staging.fold_letters(typed) end
            || '|',
            '[\s\pZ]*[|,][\s\pZ|,]*', '|', 'g'
        ),
        '|'
    ),
    '[\s\pZ]+', '_', 'g'
);
