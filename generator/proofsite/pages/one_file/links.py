"""The links and marks of the page. Those within it lead to anchors, and those to files are pinned to its commit."""

import html
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from proofsite.model.citations import citation_in
from proofsite.model.facts import DEFAULT_GROUP, Key
from proofsite.model.findings import Finding
from proofsite.model.problems import Place
from proofsite.model.report import JudgedItem, Report
from proofsite.model.verdicts import Verdict
from proofsite.model.web_addresses import fault_in, has_web_scheme, printable, without_user_info
from proofsite.pages import escaping
from proofsite.pages.long_prose import long_prose
from proofsite.pages.one_file.anchors import Anchors, own_anchor
from proofsite.pages.prose import prose
from proofsite.pages.repository import Repository
from proofsite.pages.widgets import mark_for, symbol_for

_SHORT_COMMIT = 12


class PageLinks:
    """Makes the inline pieces of the page. Its templates know it as `pen`."""

    def __init__(self, report: Report, repository: Repository | None, commit: str) -> None:
        self.anchors = Anchors(report)
        self._report = report
        self._repository = replace(repository, revision=commit) if repository and commit else repository
        self._commit = commit
        self._item_links: dict[Key, Markup] = {}

    def mark(self, verdict: Verdict, label: str = "") -> Markup:
        """Return a verdict's symbol, with its name or another label."""
        return mark_for(verdict, label, on_site=True)

    def symbol(self, verdict: Verdict, label: str = "") -> Markup:
        """Return a verdict's symbol alone, with a label for whoever cannot see it."""
        return symbol_for(verdict, label or verdict, "ps-mark", on_site=True)

    def anchor(self, *names: str) -> Markup:
        """Return the anchor of a part of the page, for an `id` attribute."""
        return Markup(own_anchor(*names))

    def part(self, label: str, *names: str) -> Markup:
        """Return a link to a part of the page."""
        return _link(escaping.name(label), f"#{own_anchor(*names)}")

    def finding(self, number: int) -> Markup:
        """Return a link to a finding."""
        return self.part(f"#{number}", "finding", str(number))

    def target(self, item: JudgedItem) -> Markup:
        """Return an item's id with its anchors, for the one place that links to it lead to."""
        label = escaping.name(item.id)
        if short := self.anchors.short.get(item.key):
            label = Markup(f'<a id="{html.escape(short)}">{label}</a>')
        return Markup(f'<b id="{html.escape(self.anchors.full[item.key])}">{label}</b>')

    def item(self, item: JudgedItem) -> Markup:
        """Return a link to an item, with its id as the label."""
        if item.key not in self._item_links:
            self._item_links[item.key] = _link(escaping.name(item.id), f"#{self.anchors.of(item)}")
        return self._item_links[item.key]

    def distinct(self, item: JudgedItem) -> Markup:
        """Return a link to an item, and where it stands if others have its id. Paper shows no address."""
        if len(self._report.by_id[item.id]) == 1:
            return self.item(item)
        return Markup(f"{self.item(item)} <small>in {self.home(item)}</small>")

    def items(self, items: Iterable[JudgedItem]) -> Markup:
        """Return links to items, on one line."""
        return Markup(", ".join(map(self.item, items)))

    def home(self, item: JudgedItem) -> Markup:
        """Return the source of an item, and its group if that has a name of its own."""
        if item.group == DEFAULT_GROUP:
            return escaping.name(item.source)
        return escaping.name(f"{item.source} › {item.group}")

    def subject(self, finding: Finding) -> Markup:
        """Return what a finding is about, as a link where the page has that."""
        if item := self._report.by_key.get(finding.key):
            return self.distinct(item)
        group = self._report.group(finding.source, finding.group)
        if group and finding.id in ("", finding.group):
            return self.part(group.name, "group", group.source, group.name)
        if not finding.id and finding.source in self._report.by_name:
            return self.part(finding.source, "source", finding.source)
        return escaping.name(finding.id or finding.source)

    def title(self, item: JudgedItem) -> Markup:
        """Return an item's title. That of a claim is prose."""
        if self._report.by_name[item.source].has_claims:
            return self.prose(item.title, item.source)
        return escaping.text(item.title)

    def prose(self, text: str, source: str) -> Markup:
        """Return a source's prose, in which the ids of that source are links."""
        return prose(text, partial(self._id_url, source))

    def long_prose(self, text: str, source: str) -> Markup:
        """Return a source's prose that may have paragraphs and lists."""
        return long_prose(text, partial(self._id_url, source))

    def commit(self, commit: str, in_full: bool = False) -> Markup:
        """Return a commit, linked into the repository."""
        label = escaping.code(commit if in_full else commit[:_SHORT_COMMIT])
        if self._repository and commit:
            return _link(label, self._repository.commit(commit))
        return label

    def place(self, item: JudgedItem) -> Markup:
        """Return where an item is written."""
        return self.data_file(item.place.file, item.source, item.place.line)

    def data_file(self, path: str, source: str, line: int | None = None) -> Markup:
        """Return a file of some source. It is a link, unless the source exists only after a run."""
        label = str(Place(path, line))
        owner = self._report.by_name.get(source)
        if owner is None or owner.per_run:
            return escaping.code(label)
        return self.file(path, line, label)

    def file(self, path: str, line: int | None = None, label: str = "") -> Markup:
        """Return a file's name, as a link to it at the report's commit. With no commit, it could be any version."""
        shown = escaping.code(label or path)
        url = self._repository.file(path, line) if self._repository and self._commit and path else None
        if url is None:
            return shown
        return _link(shown, url)

    def cited(self, source: str) -> Markup:
        """Return the source of some evidence: a link if it is a web address or names a file, and else plain text."""
        if has_web_scheme(source) and len(source.split()) == 1:
            return self.address(source)
        if citation := citation_in(source):
            return self.file(citation.path, citation.line, source)
        return escaping.text(source)

    def address(self, url: str) -> Markup:
        """Return a web address as a link that shows it, since paper has no other way to. A login is left out."""
        label = escaping.name(printable(url))
        if fault_in(url):
            return label
        return _link(label, without_user_info(url))

    def _id_url(self, source: str, word: str, is_code: bool) -> str | None:
        # Outside a code span, an id such as `2` is more likely an ordinary number.
        if not is_code and word.replace(".", "").isdigit():
            return None
        items = self._report.by_id.get(word, ())
        if len(items) != 1 or items[0].source != source:
            return None
        return html.escape(f"#{self.anchors.of(items[0])}")


def _link(label: Markup, url: str) -> Markup:
    return Markup(f'<a href="{html.escape(url)}">{label}</a>')
