-- Whether a slice's middle lies in these years, both included. NULL leaves that end open.
create macro staging.is_within(moment, first_year, last_year) as
(moment < first_year::double or moment >= last_year::double + 1) is not true;
