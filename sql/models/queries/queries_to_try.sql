with example as (
    select
        list_transform(
            [word, from_word, to_word, model],
            lambda text: '''' || replace(text, '''', '''''') || ''''
        ) as quoted
    from staging.suggested_triples
    where model = $model
    order by drift_rank
    limit 1
),

suggestions as (
    select 1 as place, 'from drift_rankings order by model, rank limit 20' as query
    union all
    select 2 as place, 'from coordinate_trends order by slope' as query
    where exists (from coordinates)
    union all
    select
        3 as place,
        format(
            'from trend({}, {}, {}{})',
            quoted[1], quoted[2], quoted[3], if($model = 'main', '', ', model := ' || quoted[4])
        ) as query
    from example
)

select query from suggestions order by place;
