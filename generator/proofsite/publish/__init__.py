"""Publishing the site to a git branch."""
