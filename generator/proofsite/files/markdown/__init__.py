"""Markdown as data: its blocks, their text, and its tables."""
