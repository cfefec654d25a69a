"""Records to a judged Report."""
