-- A covariate and its controls, which are a list or joined by |, as one list in lower case.
create macro staging.column_names(first_name, more_names) as
list_transform(
    list_prepend(
        first_name::varchar,
        case
            when suffix(typeof(more_names), ']') then try_cast(more_names as varchar[])
            when more_names is not null then string_split(more_names::varchar, '|')
            else []
        end
    ),
    lambda title: lower(title)
);
