-- A covariate and its controls, which are a name or a list of them, as one list in lower case.
create macro staging.column_names(first_name, more_names) as
list_transform(
    list_prepend(
        first_name::varchar,
        case
            when suffix(typeof(more_names), ']') then try_cast(more_names as varchar[])
            when more_names is not null then [more_names::varchar]
            else []
        end
    ),
    lambda title: lower(title)
);
