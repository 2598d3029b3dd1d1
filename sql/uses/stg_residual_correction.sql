-- A fold with this share of the weight pulls a fit toward itself, and seems less noisy than it is.
create macro staging.residual_correction(fold_share) as
case when fold_share < 1 - 1e-6 then pow(1 - fold_share, -0.5) else 1 end;
