-- What a typed word may fold to, where that is not its token: e_mail for e-mail, ran for run.
create table staging.word_forms (
    model varchar not null,
    form varchar not null,
    word varchar not null
);
