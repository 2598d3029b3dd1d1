-- One row per word whose senses changed, or for every such word if $word is NULL: the sense that
-- fell most, the one that rose most, one that rose and fell if neither did, and their words.
with moved as (
    select
        word, sense, changed_after, change_time,
        verdict in ('lost', 'declined') as fell,
        verdict = 'gained' as rose,
        (-abs(last_share - first_share), sense) as place,
        if(name is null, string_split(label, ', ')[:3], [name]) as words
    from word_senses as found
    where verdict in ('lost', 'declined', 'gained', 'rose and fell')
),

chosen as (
    select
        word,
        min_by(moved, place) filter (fell) as fallen,
        min_by(moved, place) filter (rose) as risen,
        if(bool_or(fell or rose), null, min_by(moved, place)) as passing
    from moved
    group by word
)

select
    word, fallen.sense as fallen_sense, risen.sense as risen_sense, passing.sense as passing_sense,
    coalesce(fallen.words, []) as "before",
    coalesce(risen.words, passing.words, []) as "after",
    -- Of a slice of several years, the last.
    'mostly after '
    || regexp_replace(coalesce(risen, fallen).changed_after, '^\d{4}-(\d{4})$', '\1') as timing,
    coalesce(risen, fallen).change_time as "time"
from chosen;
