"""Bytes to text, and text to plain trees. Both the config and the data go through here."""
