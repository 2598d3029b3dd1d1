-- DuckDB has no NFKC, so a model lists the letters that fold to more than their lower case.
create macro staging.fold_letters(typed, letters, folded_letters) as
nfc_normalize(lower(regexp_replace(
    list_aggr(
        list_transform(
            string_split(nfc_normalize(typed), ''),
            lambda letter: coalesce(folded_letters[instr(letters, nullif(letter, ''))], letter)
        ),
        'string_agg', ''
    ),
    '([^ -@[-`])Σ([ -@[-`]|$)', '\1ς\2', 'g'
)));
