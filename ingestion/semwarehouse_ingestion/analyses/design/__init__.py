"""What the tests take as their sample: units of evidence, and strata."""
