-- One row per word whose senses changed, or for every such word if $word is NULL: the sense that
-- fell most and the one that rose most, or else one with an episode if the largest move is an
-- episode's (a peak before a trough), and their words.
with moved as (
    select
        word, sense, verdict, changed_after, change_time, episode_from, episode_until, episode_time,
        episode_height is not null as passed,
        coalesce(episode_height, abs(last_share - first_share)) as "move",
        (-"move", sense) as place,
        if(name is null, string_split(label, ', ')[:3], [name]) as words
    from word_senses as found
    where verdict in ('lost', 'declined', 'gained', 'rose and fell', 'fell and rose')
),

chosen as (
    select
        word,
        max("move") as largest_move,
        min_by(passed, place) as is_episode,
        if(is_episode, null, min_by(moved, place) filter (verdict in ('lost', 'declined')))
            as fallen,
        if(is_episode, null, min_by(moved, place) filter (verdict = 'gained')) as risen,
        if(is_episode, min_by(moved, (verdict != 'rose and fell', place)) filter (passed), null)
            as passing
    from moved
    group by word
)

select
    word, fallen.sense as fallen_sense, risen.sense as risen_sense, passing.sense as passing_sense,
    largest_move,
    coalesce(fallen.words, if(passing.verdict = 'fell and rose', passing.words, [])) as "before",
    coalesce(risen.words, if(passing.verdict = 'rose and fell', passing.words, [])) as "after",
    case
        when passing.episode_from = passing.episode_until
            then format('in {} only', passing.episode_from)
        when is_episode
            then format('from {} to {} only', passing.episode_from, passing.episode_until)
        -- Of a slice of several years, the last.
        else
            'mostly after '
            || regexp_replace(coalesce(risen, fallen).changed_after, '^\d{4}-(\d{4})$', '\1')
    end as timing,
    coalesce(passing.episode_time, coalesce(risen, fallen).change_time) as "time"
from chosen;
