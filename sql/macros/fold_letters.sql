-- What cleaning does to a word's letters. DuckDB has no NFKC, so the ligatures that come with a
-- word pasted from a PDF are spelt out. Calls are nested, as chained ones are slow to plan.
create macro staging.fold_letters(typed) as
translate(
    replace(replace(replace(replace(replace(
        lower(regexp_replace(nfc_normalize(typed), '(\pL)Σ(\PL|$)', '\1ς\2', 'g')),
        'ﬀ', 'ff'
    ), 'ﬁ', 'fi'), 'ﬂ', 'fl'), 'ﬃ', 'ffi'), 'ﬄ', 'ffl'),
    '’µ-',
    '''μ '
);
