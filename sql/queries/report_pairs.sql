-- One row per pair of groups, with the words that they use most differently.
select
    split, group_a, group_b, documents_a, documents_b, tokens_a, tokens_b,
    count(*) filter (q_value < 0.05) as differing,
    count(q_value) as tested,
    coalesce(min_by(word, rank, $limit) filter (q_value < 0.05), []) as words
from staging.group_pairs
left join split_rankings using (model, split, group_a, group_b)
where model = $model
group by split, group_a, group_b, documents_a, documents_b, tokens_a, tokens_b
order by split != 'accepted', split asc, differing desc, group_a asc, group_b asc;
