"""A Report to findings. No rule changes a verdict."""
