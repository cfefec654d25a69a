"""Stand-ins for GitHub and GitLab on this machine, which run the starter workflows' own steps."""
