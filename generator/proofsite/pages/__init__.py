"""A report to pages."""
