-- The token for a typed word or phrase: the twin of text.tokens.fold. DuckDB has no NFKC, so the
-- ligatures that come with a word pasted from a PDF are spelt out, as is Greek's final sigma.
create macro staging.fold_word(typed, tokenizer) as
case
    when tokenizer = 'whitespace'
        then regexp_replace(trim(typed), '[\s\pZ]+', '_', 'g')
    else
        nfc_normalize(typed)
        .regexp_replace('(\pL)Σ(\PL|$)', '\1ς\2', 'g')
        .lower()
        .replace('ﬀ', 'ff').replace('ﬁ', 'fi').replace('ﬂ', 'fl')
        .replace('ﬃ', 'ffi').replace('ﬄ', 'ffl')
        .translate('’µ', '''μ')
        .regexp_replace('^[\s\pZ-]+|[\s\pZ-]+$', '', 'g')
        .regexp_replace('[\s\pZ-]+', '_', 'g')
end;
