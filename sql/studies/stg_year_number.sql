-- A date as a number of years: 2007.5 for the middle of 2007.
create macro staging.year_number(moment) as year(moment) + (dayofyear(moment) - 1) / 365.25;
