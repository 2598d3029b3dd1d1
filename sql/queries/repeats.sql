select reason, count(*) as documents, kept
from repeated_documents
group by reason, kept
order by reason;
