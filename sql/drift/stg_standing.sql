-- What a ranking sorts by, descending: findings first, and of those, names and single sources last.
-- A change of subject counts for less, as the word may mean what it did.
create macro staging.standing(q_value, driver, score, topic_share) as [
    case
        when score is null then 0
        when staging.is_finding(q_value) is not true then 1
        when not staging.is_of_the_word(driver) then 2
        else 3
    end,
    score * case
        when driver is null then 1 else 1 - least(greatest(coalesce(topic_share, 0), 0), 0.75)
    end
];
