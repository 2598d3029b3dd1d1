select reason, count(*) as documents, kept
from repeated_documents
where model = $model
group by reason, kept
order by reason;
