select message from corpus_warnings
where model = $model
order by kind, subject;
