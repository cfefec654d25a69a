"""The built site, and the only code that imports MkDocs."""
