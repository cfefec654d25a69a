"""The kinds of source. Each folder keeps one kind's words, table of verdicts, rules and additions to pages."""
