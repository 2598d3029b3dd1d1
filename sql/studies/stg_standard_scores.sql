-- One row per word on side 0 and document: its context along the axis, in standard deviations of
-- the words of like frequency. Zero is where those lie in the document's slice and stratum.
create macro staging.standard_scores(model_name, words_name, uses_name, axis_name, scales_name)
as table
    with shifts_along as materialized (
        select slice, stratum, band, list_dot_product(shift::double[], direction) as shift
        from staging.context_shifts, query_table(axis_name)
        where model = model_name and direction is not null
    )

    select
        number, document, weight,
        (along - centre - of_stratum.shift - of_band.shift) / spread as value
    from staging.along_axis(model_name, words_name, uses_name, axis_name)
    inner join query_table(scales_name) using (number)
    inner join staging.folds_of(model_name) using (document)
    inner join (select slice, stratum, shift from shifts_along) as of_stratum using (slice, stratum)
    inner join (select slice, band, shift from shifts_along) as of_band using (slice, band);
