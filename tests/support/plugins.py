"""A team's MkDocs site that has other plugins beside ours."""

import os
import re
import sys
from pathlib import Path

from support import Folder, broken_links, row

SITE_URL = "https://pages.example.com/team/"
MATERIAL = "theme: {name: material, font: false}\n"
NAV = "nav: [index.md, {Proof: report/index.md}, guide.md]\n"
DATA = "docs/data/live.tsv"
ID_PAGE = "report/ledger/d/a/"

_CONFIG = f"hide_fields: owner\ncommit_pages: all\nsources: {{ledger: {{kind: ledger, path: {DATA}}}}}\n"
_NEVER_PUBLISHED = re.compile(rb"SECRET|STALE|PROOFSITE-(TITLE|CONTENT|SECTION|VERSION)|[Pp]roofsite.frame")


def languages(structure):
    """The settings of static-i18n for English and French."""
    french = "{locale: fr, name: French, nav_translations: {Report: Rapport}}"
    return f"{{i18n: {{docs_structure: {structure}, languages: [{{locale: en, name: English, default: true}}, {french}]}}}}"


class Team(Folder):
    """Its committed pages are stale, and its data, with a hidden field, lies in the docs folder."""

    def start(self):
        self.config(_CONFIG).write("mkdocs.yml", "site_name: Team\nplugins: [proofsite]")
        self.ledger(row("a", notes="STALE"), name=DATA)
        self.write("docs/index.md", "# Home\n\n[a](report/ledger/d/a.md) [data](data/live.tsv)\n")
        self.write("docs/guide.md", "# Guide\n\nMind `a`.\n").ok("generate")
        return self.ledger(row("a", "fail", owner="SECRET"), name=DATA)

    def plugins(self, plugins, more="", theme=MATERIAL):
        settings = f"site_name: Team\nsite_description: Ours\nsite_url: {SITE_URL}\nvalidation: {{anchors: warn}}\n"
        return self.write("mkdocs.yml", f"{settings}plugins: [{plugins}]\n{theme}{more}")

    def build(self, *plugins, more="", theme=MATERIAL, command="mkdocs", environment=None):
        """Build strictly, and check what must hold with any plugin. Ours is listed first for MkDocs, else last."""
        listed = ["proofsite", *plugins] if command == "mkdocs" else [*plugins, "proofsite"]
        self.plugins(", ".join(listed), more, theme)
        done = self.spawn(sys.executable, "-m", command, "build", "--strict", environment=environment)
        assert done.returncode == 0, done.stderr
        self.check("site")
        return self

    def build_for_techdocs(self, command="mkdocs"):
        """Build with techdocs-core and the versions that it pins, which `scripts/install_test_tools.sh` installs."""
        paths = [str(Path(sys.prefix, "techdocs")), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = {"PYTHONPATH": os.pathsep.join(paths)}
        return self.build("techdocs-core", more=NAV, command=command, environment=environment)

    def check(self, site, root=SITE_URL):
        files = self.files(site)
        assert [name for name, content in files.items() if _NEVER_PUBLISHED.search(content)] == []
        assert [name for name in files if "/report/" in name] == []
        assert broken_links(self.path / site) == set()
        assert "✗ failed" in self.page(ID_PAGE, site).text
        listed = re.findall("<loc>(.*?)</loc>", files["sitemap.xml"].decode())
        assert len(listed) == len(set(listed))
        assert {f"{root}{url}" for url in ("", "report/", "report/go/", ID_PAGE)} <= set(listed)

    def nav(self, url=""):
        entries = self.page(url).select(".md-sidebar--primary .md-nav__item > :is(a, label).md-nav__link")
        return " ".join(entry.text.strip() for entry in entries if entry.get("for") != "__toc")
