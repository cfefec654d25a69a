"""A Report against an earlier one."""
