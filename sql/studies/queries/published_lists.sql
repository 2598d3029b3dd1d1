select list, any_value(source) as source, list(word order by position) as words
from word_lists
group by list
order by list;
