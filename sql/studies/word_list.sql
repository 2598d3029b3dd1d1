create macro word_list(list_name) as (
    select
        coalesce(
            list(listed.word order by listed.position),
            error(concat('There is no list "', list_name, '". The view word_lists has them all.'))
        )
    from word_lists as listed
    where listed.list = list_name
);

comment on macro word_list is  -- noqa: PRS
'The words of one of word_lists, to give to a study: word_list(''garg_female'').';
