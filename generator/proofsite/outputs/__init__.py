"""Everything that writes: files, the site and the pages branch."""
