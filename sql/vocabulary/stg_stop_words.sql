-- The published words that displays leave out: function words, numbers and listed stop words.
create table staging.stop_words (
    model varchar not null,
    word varchar not null
);
