"""Writes the manual's rule reference from the rule list."""

from pathlib import Path

from proofsite.rules.catalog import built_in_rules

PAGE = Path(__file__).parent.parent / "docs_src/rule-reference.md"
HEAD = """# Rule reference

<!-- Written by `make docs` from the rules in the source. -->

These are the built-in rules of `proofsite check`. [Rules](rules.md) says how to change a severity or waive a finding.

"Needs" is what a rule looks at. Generated Markdown shows only the findings of rules that need just `data`. `check` and
the built site show them all.

| Rule | Default | Needs | It finds that |
|---|---|---|---|
"""


def reference() -> str:
    """Return the page's text."""
    rows = [f"| `{rule.name}` | {rule.default} | {rule.needs} | {rule.summary} |\n" for rule in built_in_rules()]
    return HEAD + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
