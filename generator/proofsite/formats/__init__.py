"""Files to facts. Nothing here decides a verdict."""
