"""Earlier reports: the results that they hand the judge, and what changed since."""
