-- Half the width of a 95% interval, from a row of list_variances. A list may have just two words.
create macro staging.list_margin(variance, degrees, document_degrees) as
case when document_degrees >= 1.5 then staging.t_critical_value(degrees) * sqrt(variance) end;
