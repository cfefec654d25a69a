"""proofsite.yml to a checked Project."""
