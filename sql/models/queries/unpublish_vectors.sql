delete from staging.vectors
where not exists (
        from staging.vocabulary
        where vocabulary.model = vectors.model and vocabulary.word = vectors.word
    );
