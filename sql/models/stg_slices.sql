-- mean_cosine is between the frequent words as trained; anchors are the words aligned on.
create table staging.slices (
    model varchar not null,
    time double not null,
    slice varchar not null,
    first_month integer not null,
    end_month integer not null,
    words bigint not null,
    anchors bigint,
    anchors_needed bigint,
    mean_cosine double,
    first_day integer,
    end_day integer
);
