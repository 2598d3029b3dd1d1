select word from staging.unknown_words where model = $model order by word;
