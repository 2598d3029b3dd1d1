-- One row per model that has uses. `closeness` weighs each place in the window. A context over
-- `whitening` has unit length. `noise_shape` is each dimension's share of a mean's variance.
-- Frequent words' mean contexts lie around `centre`, usually `unrelated` apart.
create table staging.context_spaces (
    model varchar not null,
    unrelated double not null,
    controls varchar[] not null,
    closeness float[] not null,
    whitening float[] not null,
    centre float[] not null,
    noise_shape double[] not null
);
