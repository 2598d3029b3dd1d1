-- One row per pair of groups, with how many words they use differently.
select
    split, group_a, group_b, documents_a, documents_b, tokens_a, tokens_b,
    count(q_value) as tested,
    count(*) filter (staging.is_finding(q_value)) as detected,
    count(*) filter (size = 'slight') as slight
from staging.group_pairs
left join split_rankings using (model, split, group_a, group_b)
where model = $model
group by split, group_a, group_b, documents_a, documents_b, tokens_a, tokens_b
order by split != 'accepted', split asc, detected - slight desc, group_a asc, group_b asc;
