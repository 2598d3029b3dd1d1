-- One row per model: the mean contexts of up to 200 words, evenly spaced among its 3,000 most
-- frequent, and the mean squared distance between two of them. An axis is judged against these.
create table staging.ordinary_contexts as
with frequent as (
    select model, mean, row_number() over (partition by model order by count desc, word asc) as rank
    from staging.context_means
    qualify rank <= 3000
),

spaced as (
    select * from frequent
    qualify (rank - 1) % ceil(count(*) over (partition by model) / 200) = 0
),

summed as (
    select
        model,
        list(mean::double[] order by rank) as means,
        staging.weighted_sum(list(mean), list(1::double)) as total,
        avg(list_dot_product(mean, mean)) as mean_square
    from spaced
    group by model
)

select
    model, means,
    2 * (mean_square - list_dot_product(total, total) / pow(len(means), 2)) as squared_distance
from summed;
