-- One row per slice of the first named table: the `variance` of a weighted sum of words' figures
-- over the choice of both words and documents, and its `degrees` of freedom.
-- That table has each word's `term`, `coefficient` and `value`. The second has its folds' errors in
-- the slice, and the third the errors that it takes from the axis.
-- The spread between words already holds the noise that each has alone, so only what they share is
-- added (Cameron, Gelbach and Miller 2011).
create macro staging.list_variances(members_name, errors_name, axis_errors_name) as table
    with between_words as (
        select
            slice, term,
            sum(pow(coefficient * (value - centre) * staging.residual_correction(say), 2))
                as variance,
            greatest(1 / sum(say * say) - 1, 1) as degrees
        from (
            select
                *,
                abs(coefficient) / sum(abs(coefficient)) over by_term as say,
                sum(coefficient * value) over by_term / sum(coefficient) over by_term as centre
            from query_table(members_name)
            window by_term as (partition by slice, term)
        ) as centred_members
        group by slice, term
    ),

    member_errors as (
        select
            -- The list as a whole has no number.
            { 'slice': slice, 'number': unnest([number, null]) } as subject,
            clustering, fold,
            coefficient * error as error,
            abs(coefficient) * influence as influence
        from query_table(members_name)
        inner join query_table(errors_name) using (number, slice)
    ),

    of_documents as (
        select
            subject.slice,
            any_value(variance) filter (subject.number is null) as joint,
            sum(variance) filter (subject.number is not null) as separate,
            any_value(degrees) filter (subject.number is null) as degrees
        from staging.variances_of('member_errors')
        group by subject.slice
    ),

    of_axis as (
        select
            slice,
            sum(pow(joint, 2)) filter (not is_of_words) as joint,
            sum(separate) filter (not is_of_words) as separate,
            -- The ends' words are not the same from one study to the next, even for one target.
            sum(pow(joint, 2) - separate * sign(members - 1)) filter (is_of_words) as of_ends
        from (
            select
                slice, is_of_words,
                count(*) as members,
                sum(coefficient * error) as joint,
                sum(pow(coefficient * error, 2)) as separate
            from query_table(members_name)
            inner join query_table(axis_errors_name) using (number)
            group by slice, is_of_words, part
        ) as parts
        group by slice
    ),

    components as (
        select
            slice, of_documents.degrees, word_variance, word_variance_per_degree,
            of_documents.joint + coalesce(of_axis.joint, 0) as joint_variance,
            joint_variance + coalesce(of_ends, 0)
            - of_documents.separate - coalesce(of_axis.separate, 0) as shared,
            greatest(shared, joint_variance + coalesce(of_ends, 0) - word_variance, 0) as added
        from (
            select
                slice,
                sum(variance) as word_variance,
                sum(variance / degrees) as word_variance_per_degree
            from between_words
            group by slice
        ) as of_words
        inner join of_documents using (slice)
        left join of_axis using (slice)
    )

    select
        slice,
        word_variance + added + 1e-24 as variance,
        components.degrees as document_degrees,
        -- As Cochran and Cox combine critical values. Satterthwaite's is too bold with few words.
        greatest(
            (word_variance + added + 1e-24)
            / (word_variance_per_degree + (added + 1e-24) / greatest(components.degrees, 1)),
            1
        ) as degrees
    from components;
