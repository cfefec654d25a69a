"""Writes the manual's rule reference from the rule list."""

from pathlib import Path

from proofsite.rules.catalog import RULES

PAGE = Path(__file__).parent.parent / "docs_src/rule-reference.md"
HEAD = """# Rule reference

<!-- Written by `make docs` from generator/proofsite/rules/catalog.py. -->

A rule that needs more than data shows in `check` and on the built site, but never in generated Markdown.
[Rules](rules.md) says how to change a level or waive a finding.

| Rule | Default | Needs | It finds that |
|---|---|---|---|
"""


def reference() -> str:
    return HEAD + "".join(f"| `{rule.name}` | {rule.default} | {rule.needs} | {rule.summary} |\n" for rule in RULES)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
