"""A report to text for terminals, CI, pull requests and spreadsheets."""
