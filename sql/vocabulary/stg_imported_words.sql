-- Every word of a model that has no text, and so no word_counts.
create table staging.imported_words (
    model varchar not null,
    word varchar not null
);
