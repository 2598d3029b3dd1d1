-- A typed word or phrase as staging.words has it under `form`. The other arguments are columns of
-- staging.foldings. Calls are nested, as chained ones are slow to plan, and so is \pL.
create macro staging.fold_term(typed, keeps_case, letters, folded_letters, ignored, joints) as
replace(
    trim(regexp_replace(
        regexp_replace(
            case
                when keeps_case then typed
                else staging.fold_letters(typed, letters, folded_letters)
            end,
            ignored, '\1\2', 'g'
        ),
        joints, ' ', 'g'
    )),
    ' ', '_'
);
