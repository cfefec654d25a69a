"""The MkDocs output, and the only code that imports MkDocs."""
