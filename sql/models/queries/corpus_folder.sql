select corpus, corpus_folder from staging.models where model = $model;
