"""What tasks and requirements share: their links, records, sign-offs and typed evidence, and the rules on those."""
