create table staging.training_log (
    model varchar not null,
    seed bigint not null,
    epoch integer not null,
    is_static boolean not null,
    l_pos double not null,
    l_neg double not null,
    l_prior double not null,
    held_out_l_pos double,
    held_out_l_neg double
);
