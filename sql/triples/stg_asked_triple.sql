-- One row: a user's triple, folded and checked, in the shape of staging.tracked_triples.
create macro staging.asked_triple(model_name, first_term, second_term, third_term) as table
    select
        -- Made to depend on the check, so that no plan can skip it.
        case when terms is not null then model_name end as model,
        terms[1] as target,
        terms[2] as from_word,
        terms[3] as to_word,
        hint
    from staging.checked_terms(model_name, first_term, second_term, third_term);
