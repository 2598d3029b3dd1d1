select kind, subject, reason
from adjustments
where model = $model
order by kind != 'slices', kind, subject = 'epochs', subject;
