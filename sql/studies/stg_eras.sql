-- One row per slice that stands for the first year or for the second (`is_later`): those that have
-- the year, or lie within a fifth of the way to the other. A year outside the corpus is an error.
create macro staging.eras(model_name, first_year, second_year) as table
    with slice_gaps as materialized (
        select
            slice, is_later, year_asked,
            greatest(first_month // 12 - year_asked, year_asked - (end_month - 1) // 12, 0) as gap,
            gap <= greatest(
                min(gap) over (partition by is_later), abs(second_year - first_year) // 5
            ) as is_near
        from staging.slices, (
            select
                unnest([false, true]) as is_later, unnest([first_year, second_year]) as year_asked
        ) as years
        where model = model_name
    ),

    era_slices as materialized (
        select slice, min_by(is_later, (gap, is_later)) as is_later
        from slice_gaps
        where is_near
        group by slice
    ),

    era_fault as (
        select
            min(first_month) // 12 as earliest,
            (max(end_month) - 1) // 12 as latest,
            case
                when
                    (first_year between earliest and latest) is not true
                    or (second_year between earliest and latest) is not true
                    then concat(
                            'Both years must lie in the corpus, which runs from ',
                            earliest,
                            ' to ',
                            latest,
                            '.'
                        )
                when (select count(distinct is_later) from era_slices) < 2
                    then concat(first_year, ' and ', second_year, ' lie in the same slice.')
            end as message
        from staging.slices
        where model = model_name
        having count(*) > 0
    )

    select slice, is_later
    from era_fault
    left join era_slices on true
    where case when message is null then slice is not null else error(message) end;
