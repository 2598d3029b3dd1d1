select folder
from staging.repeats_folders
where model = $model;
