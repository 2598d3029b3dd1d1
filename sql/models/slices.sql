create view slices as
with measured as (
    select
        *,
        (model, slice) in (select (model, slice) from staging.collapsed_slices) as is_collapsed,
        max(tokens) over (partition by model) as most_tokens
    from staging.slices
    left join (from staging.sizes where is_whole) as sizes using (model, slice)
),

judged as (
    select
        *,
        concat_ws(
            '; ',
            case
                when tokens < 200000 then format('too small ({:,} tokens)', tokens)
                when tokens * 8 < most_tokens
                    then format('small beside the largest (1/{} of it)', most_tokens // tokens)
            end,
            case when documents < 20 then format('too few documents ({})', documents) end,
            case
                when is_collapsed
                    then format('collapsed vectors (mean cosine {:.2f} between words)', mean_cosine)
            end
        ) as faults
    from measured
)

select
    model, slice, time, documents, tokens, words,
    case
        when anchors < anchors_needed
            then
                concat(
                    format(
                        'Too small to align: {} usable words of {} needed', anchors, anchors_needed
                    ),
                    ', so it has no vectors. Use a wider --slice, or --since or --until.'
                )
        when faults != ''
            then
                concat(
                    upper(faults[1]),
                    faults[2:],
                    '. Its positions and neighbours are noisy, so trust verdicts over slopes. ',
                    case
                        when is_collapsed then 'Stories quote none of them. Use more --epochs or'
                        else 'Use'
                    end,
                    ' a wider --slice.'
                )
    end as warning
from judged
order by model, time;

comment on view slices is 'One row per model and time slice: its size, and whether to trust it.';
comment on column slices.documents is 'Documents in the slice.';
comment on column slices.tokens is 'Tokens in the slice.';
comment on column slices.words is 'Words that were trained in the slice.';
comment on column slices.warning is 'What is wrong with the slice and what to do, or NULL.';
