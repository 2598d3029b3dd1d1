-- Whether a finding is about the language: not a name, nor one source's habit.
create macro staging.is_of_the_word(driver) as coalesce(driver not in ('name', 'source'), true);
