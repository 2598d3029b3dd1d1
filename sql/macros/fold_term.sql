-- Typed text, such as 'Asylum, asylum seekers', as tokens joined by '|': the twin of
-- text.tokens.concept_members. DuckDB has no NFKC, so the ligatures that come with a word pasted
-- from a PDF are spelt out. Calls are nested, as chained ones take ten times as long to plan.
create macro staging.fold_term(typed, tokenizer) as
regexp_replace(
    trim(
        regexp_replace(
            '|' || if(
                tokenizer = 'whitespace',
                typed,
                translate(
                    replace(replace(replace(replace(replace(
                        lower(regexp_replace(nfc_normalize(typed), '(\pL)Σ(\PL|$)', '\1ς\2', 'g')),
                        'ﬀ', 'ff'), 'ﬁ', 'fi'), 'ﬂ', 'fl'), 'ﬃ', 'ffi'), 'ﬄ', 'ffl'
                    ),
                    '’µ-', '''μ '
                )
            ) || '|',
            '[\s\pZ]*[|,][\s\pZ|,]*', '|', 'g'
        ),
        '|'
    ),
    '[\s\pZ]+', '_', 'g'
);
