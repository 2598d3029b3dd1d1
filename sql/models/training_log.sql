create view training_log as
select
    model, seed, epoch, is_static, l_pos, l_neg, l_prior, held_out_l_pos, held_out_l_neg
from staging.training_log;

comment on view training_log is
'One row per Bernoulli model, seed and epoch: the objective in nats per token. Higher is better.';
comment on column training_log.epoch is 'Counts from 0.';
comment on column training_log.is_static is 'True for the first epoch, which ignores time.';
comment on column training_log.l_pos is 'Log likelihood of the observed words.';
comment on column training_log.l_neg is 'Log likelihood of the negative samples.';
comment on column training_log.l_prior is 'The log prior.';
comment on column training_log.held_out_l_pos is 'l_pos on the held-out tenth of the documents.';
comment on column training_log.held_out_l_neg is 'l_neg on those documents.';
