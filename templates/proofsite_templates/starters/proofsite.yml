# `proofsite schema` prints every key. Paths are relative to this file.
title: Verification report

# A source's name is part of every address, so settle it before you publish.
# Count a word as `verified` only if it means that this very item was tested and passed.
sources:
@SOURCES@

# site_url: https://pages.example.com/reports/    # for links in `proofsite diff`
# repo_url: https://git.example.com/team/project  # for links to evidence
# rules: {over-claim: error}
# waivers: [{rule: failed, source: NAME, id: ID, reason: "why it may wait", until: 2030-01-31}]
