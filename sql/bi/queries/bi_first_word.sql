-- The word that the dashboard opens on: one with something to show in as many charts as possible.
with nearest_words as (
    select distinct word from neighbors where model = $model and rank = 1
)

select coalesce(
    (
        select target from coordinate_trends
        where model = $model
        order by slope is null, target not in (select word from nearest_words), p_value, target
        limit 1
    ),
    (
        select word from nearest_words
        left join (select word, rank from drift_rankings where model = $model) as drift
            using (word)
        order by rank, word
        limit 1
    )
) as word;
