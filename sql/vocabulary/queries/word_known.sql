select word from staging.words where model = $model and word = $word;
