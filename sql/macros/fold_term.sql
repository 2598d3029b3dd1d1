-- Typed text, such as 'Asylum, asylum seekers', as tokens joined by '|': the twin of
-- text.tokens.concept_members.
create macro staging.fold_term(typed, tokenizer) as
regexp_replace(
    trim(
        regexp_replace(
            '|' || if(tokenizer = 'whitespace', typed, staging.fold_letters(typed)) || '|',
            '[\s\pZ]*[|,][\s\pZ|,]*', '|', 'g'
        ),
        '|'
    ),
    '[\s\pZ]+', '_', 'g'
);
