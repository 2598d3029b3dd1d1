-- A word, a list of words, or text such as 'asylum, refuge', as tokens joined by '|'.
create macro staging.fold_term(typed, tokenizer) as
list_transform(
    case
        when typeof(typed) like '%]' then typed::varchar[]
        else string_split_regex(typed::varchar, '[|,]')
    end,
    lambda member: staging.fold_word(member, tokenizer)
).list_filter(lambda member: member != '').array_to_string('|');
