"""Tasks and requirements in Markdown, and the pages that such files are on the site."""
