"""Files to records. Nothing here decides a verdict."""
