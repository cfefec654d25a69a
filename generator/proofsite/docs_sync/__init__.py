"""Keeping the Markdown in git true: generated pages, and live regions in hand-written docs."""
