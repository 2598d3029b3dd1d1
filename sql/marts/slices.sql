create view slices as
with measured as (
    select *, max(tokens) over (partition by model) as most_tokens
    from staging.slices
    inner join staging.sizes using (model, slice)
    where is_whole
)

select
    model, slice, time, documents, tokens, words,
    case
        when anchors < anchors_needed
            then format(
                'Too small to align, so it has no vectors: {} usable words of the {} needed. '
                || 'Use a wider --slice, or leave it out with --since or --until.',
                anchors, anchors_needed
            )
        else concat_ws(
            '; ',
            case
                when tokens < 200000 then format('too small ({:,} tokens)', tokens)
                when tokens * 8 < most_tokens
                    then format('small beside the largest slice (1/{} of it)', most_tokens // tokens)
            end,
            if(documents < 20, format('too few documents ({})', documents), null),
            if(
                mean_cosine > 0.8,
                format('collapsed vectors (mean cosine {:.2f} between words)', mean_cosine),
                null
            )
        ).nullif('').regexp_replace('^t', 'T').regexp_replace('^s', 'S').regexp_replace('^c', 'C')
        || '. Its positions and neighbours are noisy: trust verdicts over slopes, '
        || 'or use a wider --slice.'
    end as warning
from measured
order by model, time;

comment on view slices is 'One row per model and time slice: its size, and whether to trust it.';
comment on column slices.documents is 'Documents in the slice.';
comment on column slices.tokens is 'Tokens in the slice.';
comment on column slices.words is 'Words that were trained in the slice.';
comment on column slices.warning is 'What is wrong with the slice and what to do, or NULL.';
