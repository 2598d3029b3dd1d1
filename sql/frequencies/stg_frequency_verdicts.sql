-- One row per model and word with enough documents. Each model's words are one family, for the
-- weighted Benjamini-Hochberg procedure. A change by a factor under 1.25 is no trend, however
-- surely it is detected.
create table staging.frequency_verdicts as
with weighted as (
    -- Few changes can be seen in a rare word, so it gets less of the chance of a false finding.
    select
        *,
        case when p_value is not null then least(greatest(documents, 50), 200) end as weight
    from staging.frequency_tests
),

tests as (
    select
        * replace (p_value / weight * avg(weight) over (partition by model) as p_value),
        p_value as own_p_value,
        model as family
    from weighted
),

corrected as (
    select
        * replace (
            case when q_value is not null then least(greatest(q_value, own_p_value), 1) end
                as q_value
        )
    from staging.q_values_of('tests')
),

dated as (
    select model, slice, time, time = min(time) over (partition by model) as is_first
    from staging.slices
),

spans as (
    select
        model, word,
        arg_min(slice, time) as first_slice,
        arg_max(slice, time) as last_slice,
        bool_or(is_first) as is_in_first_slice,
        sum(count)::bigint as count
    from staging.word_counts
    semi join staging.frequency_tests using (model, word)
    inner join dated using (model, slice)
    group by model, word
),

judged as (
    select
        *,
        -- Half an occurrence stands in for none, so that a new word has a figure too.
        last_rate::double / greatest(first_rate, 0.5 / greatest(first_tokens, 1)) - 1 as growth,
        case
            when is_absent_at_last or (is_absent_at_first and last_rate = 0) then 'gone'
            when is_absent_at_first and not is_in_first_slice and growth > 0 then 'new'
            when not has_direction then null
            when last_capped_rate > 1.25 * first_capped_rate and growth > 0 then 'rising'
            when first_capped_rate > 1.25 * last_capped_rate and growth < 0 then 'falling'
        end as movement,
        greatest(
            peak_capped_rate / (greatest(first_capped_rate, last_capped_rate) + 1e-30),
            least(first_capped_rate, last_capped_rate) / (trough_capped_rate + 1e-30),
            1
        ) as swing,
        staging.rate_verdict(
            q_value, movement, ln(ratio_low + 1e-30), ln(ratio_high + 1e-30), ln(swing), ln(1.25)
        ) as verdict,
        case
            when verdict = 'gone' then peak_capped_rate
            else staging.rate_divergence(first_capped_rate, last_capped_rate)
        end as size
    from corrected
    inner join spans using (model, word)
)

select
    model, word, first_slice, last_slice, count, q_value, verdict,
    case when verdict = 'gone' then -1 else growth end as growth,
    case when verdict = 'gone' then -1 else ratio_low::double - 1 end as growth_low,
    ratio_high::double - 1 as growth_high,
    case when verdict = 'new' then coalesce(in_use_from, first_slice) end as taken_up,
    case when verdict = 'gone' then coalesce(in_use_until, last_slice) end as used_until,
    case when staging.is_finding(q_value) then shape end as shape,
    row_number() over (partition by model, verdict order by size desc nulls last, word asc) as rank
from judged
order by model, word;
