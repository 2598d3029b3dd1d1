-- One row per sampled word on side 0: the `centre` and `spread` along the axis of the words of like
-- frequency, its own `overall` score in those terms, and that score's `gradient` in the axis.
create macro staging.word_scales(model_name, words_name, axis_name) as table
    with scaled_words as (
        select distinct number, band, mean from query_table(words_name) where side = 0
    ),

    band_words as (
        select
            band, number, mean,
            list_dot_product(mean::double[], direction) as along,
            avg(along) over by_band as centre,
            nullif(stddev_samp(along) over by_band, 0) as spread,
            -- A few hundred words show well enough how the scale would turn with the axis.
            number % ceil(count(*) over by_band / 256) = 0 as is_drawn
        from staging.sampled_words, query_table(axis_name)
        where
            model = model_name and direction is not null
            and band in (select scaled_words.band from scaled_words)
        window by_band as (partition by band)
    ),

    bands as (
        select
            band,
            any_value(centre) as centre,
            any_value(spread) as spread,
            staging.weighted_sum(list(mean), list(1 / drawn)) as middle,
            staging.weighted_sum(list(mean), list((along - drawn_centre) / spread / drawn)) as lean
        from (
            select
                *,
                count(*) over (partition by band) as drawn,
                avg(along) over (partition by band) as drawn_centre
            from band_words
            where is_drawn and spread is not null
        ) as drawn_words
        group by band
    )

    select
        number, band, centre, spread, overall,
        list_transform(
            range(1, len(mean) + 1),
            lambda axis: (mean[axis] - middle[axis] - overall * lean[axis]) / spread
        ) as gradient
    from (
        select *, (list_dot_product(mean::double[], direction) - centre) / spread as overall
        from scaled_words
        inner join bands using (band)
        cross join query_table(axis_name)
    ) as placed_words;
