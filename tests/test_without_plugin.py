"""The way out: the Markdown from `generate` builds with no plugin."""

import sys
from pathlib import Path

import pytest

from support import broken_links, row

CONFIG = """
site_name: Plain
docs_dir: docs_src
theme: {name: material, font: false}
nav: [report/index.md]
not_in_nav: /report/
markdown_extensions: [tables, attr_list, admonition, pymdownx.snippets, pymdownx.emoji, pymdownx.arithmatex]
"""
TEXTS = [
    "</title><script>alert(1)</script>",
    '--8<-- "mkdocs.yml"',
    "{{ 7*191 }}",
    "[x](javascript:y) `a|b` :smile: $x$",
    'a {: onclick="x" }',
]


@pytest.mark.parametrize(("builder", "pages"), [("mkdocs", "all"), ("zensical", "all"), ("mkdocs", "true")])
def test_the_same_addresses_no_broken_link_and_inert_text(project, builder, pages):
    project.example().write("mkdocs.yml", CONFIG).write("docs_src/index.md", "# Home\n")
    project.config(project.read("proofsite.yml").replace("commit_pages: all", f"commit_pages: {pages}"))
    odd_ids = [*TEXTS, "index", "README", "Same", "same", "__init__", "1.10", "月報"]
    project.ledger(*(row(name, notes=name) for name in odd_ids), name="site_data/events/odd.tsv").ok("generate")
    command = [Path(sys.executable).with_name(builder), "build"]
    if builder == "mkdocs":
        command.append("--strict")
    done = project.spawn(*command)
    assert done.returncode == 0, done.stderr
    items = [item for item in project.export()["items"] if item["source"] != "tests"]
    assert len(items) > 50
    for item in items:
        page = project.page(item["url"])
        assert page.h1.text.replace("\u2060", "").strip().removesuffix("¶").strip() == item["id"]
        assert item["fields"].get("notes", "") in page.article.text
        assert not page.select("article script, article img, [onclick], [href^=javascript]")
        assert not [script for script in page.select("script") if "alert(1)" in script.text]
    assert broken_links(project.path / "site") == set()
