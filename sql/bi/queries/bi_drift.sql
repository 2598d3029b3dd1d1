-- One row per model and ranked word, with whatever columns the file's format version has.
select * -- noqa: AM04
from drift_rankings;
