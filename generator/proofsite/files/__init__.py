"""Bytes to tables and trees, and safe ways to write files and run git."""
