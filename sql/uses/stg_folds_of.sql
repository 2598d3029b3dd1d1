-- The rows of document_folds for one model.
create macro staging.folds_of(model_name) as table
    from staging.document_folds
    where document_folds.model = model_name;
