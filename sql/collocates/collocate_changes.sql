create view collocate_changes as
select
    model, word, collocate, direction, rank, p_value, q_value,
    first_share::double as first_share,
    last_share::double as last_share
from staging.changed_collocates;

comment on view collocate_changes is
'One row per model, word and collocate that it gained or lost. Only findings are listed.';
comment on column collocate_changes.collocate is 'A word within three tokens of it.';
comment on column collocate_changes.direction is 'gained or lost.';
comment on column collocate_changes.rank is '1 is the word''s largest gain, or its largest loss.';
comment on column collocate_changes.p_value is
'For no change in the share of the word''s uses that have the collocate.';
comment on column collocate_changes.q_value is
'Benjamini-Hochberg: over the word''s candidates if its drift is a finding, else over the rest.';
comment on column collocate_changes.first_share is
'That share in about the first fifth of the slices that have the word.';
comment on column collocate_changes.last_share is 'That share in about the last fifth.';
