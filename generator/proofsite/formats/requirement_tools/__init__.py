"""The files of tools that keep requirements."""
