"""The inline pieces of a page: links, verdict marks, counts and bars.

Each has a form for GitHub and one for the site, which is what lets one set of templates serve both.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup

from proofsite.model import addresses
from proofsite.model.citations import citation_in
from proofsite.model.details import Layer
from proofsite.model.published import Mark, PublishedItem, Run
from proofsite.model.report import Finding, Item
from proofsite.model.verdicts import Tally, Verdict
from proofsite.pages import escaping
from proofsite.pages.renderer import Edition
from proofsite.pages.repository import Repository

SYMBOLS: dict[Verdict, str] = {
    "verified": "✓",
    "partial": "◐",
    "unverified": "○",
    "unsupported": "⊘",
    "failed": "✗",
    "excluded": "–",
}
# A layer passes; only an item is verified. Otherwise a mock would read as proof.
LAYER_WORDS: dict[Verdict, str] = {"verified": "passed", "unverified": "not passed"}
_BAR_CELLS = 20


_quoted = lru_cache(maxsize=1024)(quote)


def _way(start: str, target: str) -> str:
    """The relative address from a folder to a path. `posixpath.relpath` would take a tenth of a large build."""
    up = ""
    while start and not target.startswith(f"{start}/"):
        start, up = start.rpartition("/")[0], f"{up}../"
    return up + _quoted(target[len(start) + 1 if start else 0 :]) or "./"


@lru_cache(maxsize=64)
def _mark(verdict: Verdict, label: str, on_site: bool) -> Markup:
    text = f"{SYMBOLS[verdict]} {escaping.text(label or verdict)}"
    return Markup(f'<span class="ps-mark ps-{verdict}">{text}</span>' if on_site else text)


class Pen:
    counted = "verified,partial,unverified,unsupported,failed"

    def __init__(
        self, edition: Edition, page: str, *, url: str | None = None, docs: str = "", links: bool = True
    ) -> None:
        """`url` is where the page is served, if MkDocs decides that.

        For a file that may lie outside the docs folder, `page` and `docs` are both paths from some common folder.
        `links` is off where their targets would not exist.
        """
        self.edition, self.links, self._docs = edition, links, docs and f"{docs}/"
        self._page = page
        self.site = edition.site is not None
        self._directory_urls = edition.site.directory_urls if edition.site else True
        here = (addresses.url_of(page, self._directory_urls) if url is None else url) if self.site else page
        self._folder = addresses.folder_of(here)

    def url(self, page: str) -> Markup:
        """The relative address of a page or file below the docs folder."""
        return Markup(self._url(page))

    def _url(self, page: str) -> str:
        target = addresses.url_of(page, self._directory_urls) if self.site and page.endswith(".md") else page
        return _way(self._folder, self._docs + target)

    def link(self, label: str, page: str) -> Markup:
        return Markup(self._link(label, page))

    def _link(self, label: str, page: str) -> str:
        shown = label if isinstance(label, Markup) else escaping.name(label)
        if self.site:
            return f'<a href="{self._url(page)}">{shown}</a>'
        return f"[{shown}]({self._url(page)})" if self.links else shown

    def crumbs(self, *steps: tuple[str, str]) -> Markup:
        """Links from the overview down, each step a label and a page."""
        return Markup(" › ".join([self._link(*step) for step in (("Report", addresses.OVERVIEW), *steps)]))

    def item(self, item: Item) -> Markup:
        return self.link(item.id, item.page)

    def items(self, items: list[Item], most: int = 50) -> Markup:
        """Links with marks, on one line."""
        shown = [f"{self.item(item)} {self.mark(item.verdict)}" for item in items[:most]]
        return Markup(", ".join(shown) + (f" and {len(items) - most:,} more" if len(items) > most else ""))

    def subject(self, finding: Finding) -> Markup:
        """What a finding is about."""
        report = self.edition.report
        if item := report.by_key.get(finding.key):
            return self.item(item)
        if finding.id in ("", finding.group) and (group := report.group(finding.source, finding.group)):
            return self.link(group.name, group.page)
        return escaping.name(finding.id or finding.source or finding.place.file)

    def mark(self, verdict: Verdict, label: str = "") -> Markup:
        return _mark(verdict, label, self.site)

    def layer_mark(self, layer: Layer) -> Markup:
        return self.mark(layer.verdict, LAYER_WORDS.get(layer.verdict, ""))

    def cell(self, layer: Layer) -> Markup:
        """A layer's result in a matrix."""
        if not self.site:
            return Markup(SYMBOLS[layer.verdict])
        word = escaping.attribute(layer.word or "no result")
        return Markup(
            f'<span class="ps-cell ps-{layer.verdict}" role="img" title="{word}">{SYMBOLS[layer.verdict]}</span>'
        )

    def failures(self, tally: Tally, **view: str) -> Markup:
        """For a bar with no counts beside it, since a failure must never rest on colour alone."""
        return Markup(f" {self.counts(Tally(failed=tally.failed), **view)}") if tally.failed else Markup()

    def count(self, label: int | str, **view: str) -> Markup:
        """A figure that, on the site, opens the explorer on the items that it counts."""
        shown = escaping.finalize(label)
        return Markup(f'<a href="{self.explore(**view)}">{shown}</a>') if self.site and label != 0 else shown

    def explore(self, **view: str) -> Markup:
        query = "&amp;".join([f"{key}={_quoted(value, ',:')}" for key, value in view.items() if value])
        return Markup(f"{self._url(addresses.EXPLORER)}#{query}")

    def fraction(self, tally: Tally, **view: str) -> Markup:
        verified = self.count(tally.verified, **_narrowed(view, "verified"))
        return Markup(f"{verified} of {self.count(tally.counted, **_narrowed(view, self.counted))}")

    def counts(self, tally: Tally, **view: str) -> Markup:
        words = LAYER_WORDS if view.get("layer") else {}
        parts = (
            self.count(self.mark(verdict, f"{count:,} {words.get(verdict, verdict)}"), **_narrowed(view, verdict))
            for verdict, count in tally.parts
        )
        return Markup(f'<span class="ps-counts">{" ".join(parts)}</span>' if self.site else " · ".join(parts))

    def bar(self, tally: Tally, **view: str) -> Markup:
        parts = [(verdict, count) for verdict, count in tally.parts if verdict != "excluded"]
        if not self.site:
            return _text_bar(tally)
        # Counts beside each bar say the same and lead to the same views, so keyboards and readers can skip it.
        segments = "".join(
            f'<a class="ps-{verdict}" style="flex:{count}" title="{count:,} {verdict}" tabindex="-1" '
            f'href="{self.explore(**_narrowed(view, verdict))}"></a>'
            for verdict, count in parts
        )
        return Markup(f'<span class="ps-bar" aria-hidden="true">{segments}</span>')

    def declared_bar(self, done: int, tally: Tally, **view: str) -> Markup:
        """What is declared done, to stand above the bar of what is proven."""
        if not self.site:
            return Markup()
        href = self.explore(**view, state="done")
        link = f'<a style="flex:{done}" title="{done:,} declared done" tabindex="-1" href="{href}"></a>'
        rest = f'<i style="flex:{tally.counted - done}"></i>'
        return Markup(f'<span class="ps-bar ps-declared" aria-hidden="true">{link * bool(done)}{rest}</span>')

    def prose(self, text: str, source: str) -> Markup:
        """A plan's prose. On the site, the ids of that plan in it are links."""
        return escaping.prose(text, (lambda word, is_code: self._id_url(source, word, is_code)) if self.site else None)

    def _id_url(self, source: str, word: str, is_code: bool) -> str | None:
        # Outside a code span, an id such as `login` or `2` is more likely an ordinary word or number.
        if not is_code and (word.isalpha() or word.replace(".", "").isdigit()):
            return None
        report = self.edition.report
        items = [item for item in report.by_id.get(word, ()) if item.source == source]
        if len(items) == 1:
            return self.url(items[0].page) if items[0].page != self._page else None
        group = report.group(source, word)
        return self.url(group.page) if group and group.system and group.name == word else None

    def cited(self, source: str) -> Markup:
        """The source of some evidence: a link into the repository if it names a file, and plain text if not."""
        citation = citation_in(source)
        return self._file(source, citation.path, citation.line) if citation else escaping.text(source)

    def files(self, names: Iterable[str], source: str) -> Markup:
        config = self.edition.project.config.sources.get(source)
        in_git = not config.is_per_run if config else source != "tests"
        shown = list(dict.fromkeys(names))
        parts = [self._file(name, name) if in_git and self.site else escaping.code(name) for name in shown[:12]]
        return Markup(", ".join(parts) + (f" and {len(shown) - 12:,} more" if len(shown) > 12 else ""))

    def _file(self, label: str, path: str, line: int | None = None) -> Markup:
        repository = self.edition.site and self.edition.site.repository
        url = repository.file(path, line) if repository else None
        return (
            Markup(f'<a href="{escaping.attribute(url)}">{escaping.code(label)}</a>') if url else escaping.code(label)
        )

    def when(self, run: Run) -> Markup:
        """The day of a run, and its commit."""
        return _when(run.time, run.commit, self.edition.site.repository if self.edition.site else None)

    def standing(self, mark: Mark | PublishedItem) -> Markup:
        """A verdict from the past, with the word that it came from."""
        return _standing(mark.verdict, mark.status)

    def commit(self, commit: str) -> Markup:
        return _commit(commit, self.edition.site.repository if self.edition.site else None)


def _commit(commit: str, repository: Repository | None) -> Markup:
    label = escaping.code(commit[:7])
    return (
        Markup(f'<a href="{escaping.attribute(repository.commit(commit))}">{label}</a>')
        if repository and commit
        else label
    )


@lru_cache(maxsize=1024)
def _when(time: datetime, commit: str, repository: Repository | None) -> Markup:
    return Markup(f"{time:%Y-%m-%d} {_commit(commit, repository)}".strip())


@lru_cache(maxsize=256)
def _standing(verdict: Verdict, status: str) -> Markup:
    word = f" ({escaping.text(status)})" if status not in ("", verdict) else ""
    return Markup(f"{_mark(verdict, '', True)}{word}")


def _narrowed(view: dict[str, str], verdicts: str) -> dict[str, str]:
    """Within a layer, a verdict is that layer's."""
    return view | ({"layer": f"{view['layer']}:{verdicts}"} if view.get("layer") else {"verdict": verdicts})


def _text_bar(tally: Tally) -> Markup:
    """Proof rounds down and failure rounds up."""
    if not tally.counted:
        return Markup()
    verified, partial = (_BAR_CELLS * count // tally.counted for count in (tally.verified, tally.partial))
    failed = -(-_BAR_CELLS * tally.failed // tally.counted)
    cells = "█" * verified + "▒" * partial + "░" * (_BAR_CELLS - verified - partial - failed) + "×" * failed
    return Markup(f"`{cells}`")
