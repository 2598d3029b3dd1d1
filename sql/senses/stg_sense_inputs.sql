-- One row per model with text: the folders from which any word's senses are found on request.
create table staging.sense_inputs (
    model varchar not null,
    space_folder varchar not null,
    sample_folder varchar not null,
    base_folder varchar not null,
    stop_words_folder varchar not null
);
