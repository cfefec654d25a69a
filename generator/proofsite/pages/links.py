"""Links from one page. Each has a form for GitHub and one for the site, so that one set of templates serves both."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache, partial
from urllib.parse import quote

from markupsafe import Markup

from proofsite.model import addresses
from proofsite.model.citations import citation_in
from proofsite.model.findings import Finding
from proofsite.model.published import PublishedRun
from proofsite.model.reading_order import Neighbours, name_of
from proofsite.model.report import JudgedItem, Source
from proofsite.model.web_addresses import fault_in, has_web_scheme, printable, without_user_info
from proofsite.pages import escaping
from proofsite.pages.long_prose import long_prose
from proofsite.pages.prose import prose
from proofsite.pages.ranges import Span
from proofsite.pages.renderer import Renderer
from proofsite.pages.repository import Repository

_MOST_FILES = 12

_NEEDS_QUOTING = re.compile(r"[^A-Za-z0-9_.~/-]")
_quoted = lru_cache(maxsize=1024)(quote)


class Links:
    """Makes the links of one page."""

    def __init__(
        self, renderer: Renderer, page: str, *, url: str | None = None, docs: str = "", targets_exist: bool = True
    ) -> None:
        """Start from `page`, or on the site from `url` if MkDocs decides where the page is served.

        For a file that may lie outside the docs folder, `page` and `docs` are both paths from some common folder.
        """
        self.renderer = renderer
        self.site = renderer.site is not None
        self.merges = renderer.merges
        self._page = page
        self._docs = f"{docs}/" if docs else ""
        self._targets_exist = targets_exist
        self._directory_urls = renderer.site.directory_urls if renderer.site else True
        if url is None:
            url = self._address(page)
        self._folders = _folders_above(url)

    def url(self, page: str) -> Markup:
        """Return the relative address of a page or file below the docs folder."""
        return Markup(self._url(page))

    def link(self, label: str, page: str) -> Markup:
        """Return a link to a page or file below the docs folder."""
        return Markup(self._link(label, page))

    def on_site(self, label: str, page: str) -> Markup:
        """Return a label for a page in git, as a link to that page of the site if the site's address is known."""
        return self.outside(label, self.renderer.project.address_of(page))

    def crumbs(self, *steps: tuple[str, str]) -> Markup:
        """Return links from the overview down, each step a label and a page."""
        links = [self._link(label, page) for label, page in (("Report", addresses.OVERVIEW), *steps)]
        return Markup(" › ".join(links))

    def stepper(self, noun: str, neighbours: Neighbours) -> Markup:
        """Return the site's links to the pages before and after this one."""
        if not self.site or not any(neighbours):
            return Markup()
        links = []
        for relation, entry in ("prev", neighbours.before), ("next", neighbours.after):
            if entry:
                links.append(f'<a rel="{relation}" href="{self._url(entry.page)}">{escaping.name(name_of(entry))}</a>')
        return Markup(f'<nav class="ps-stepper" aria-label="Previous and next {noun}">{" ".join(links)}</nav>')

    def source(self, name: str) -> Markup:
        """Return what pages call a source."""
        return escaping.name(self.renderer.report.label_of(name))

    def item(self, item: JudgedItem) -> Markup:
        """Return a link to an item, with its id as the label."""
        return self.link(item.id, item.page)

    def subject(self, finding: Finding) -> Markup:
        """Return what a finding is about, as a link where that has a page."""
        report = self.renderer.report
        if item := report.by_key.get(finding.key):
            return self.item(item)
        group = report.group(finding.source, finding.group)
        if group and finding.id in ("", finding.group):
            return self.link(group.name, group.page)
        return escaping.name(finding.id or report.label_of(finding.source) or finding.place.file)

    def explore(self, **filters: str) -> Markup:
        """Return the address of the explorer with some filters."""
        query = "&amp;".join([f"{key}={_quoted(value, ',:')}" for key, value in filters.items() if value])
        return Markup(f"{self._url(addresses.EXPLORER)}#{query}")

    def prose(self, text: str, source: str) -> Markup:
        """Return a source's prose. On the site, the ids of that source in it are links."""
        if self.site:
            return prose(text, partial(self._id_url, source))
        return prose(text)

    def title(self, item: JudgedItem) -> Markup:
        """Return an item's title, as prose if its kind has that in titles."""
        if self.renderer.views[item.source].titles_are_prose:
            return self.prose(item.title, item.source)
        return escaping.text(item.title)

    def long_prose(self, text: str, source: str) -> Markup:
        """Return a source's prose that may have paragraphs and lists."""
        return long_prose(text, partial(self._id_url, source) if self.site else None)

    def cited(self, source: str) -> Markup:
        """Return the source of some evidence: a link if it is a web address or names a file, and else plain text."""
        if has_web_scheme(source) and not fault_in(source) and len(source.split()) == 1:
            # A query may be needed to get there, but is no reading matter, and a login is never published.
            return self.outside(printable(source), without_user_info(source))
        if citation := citation_in(source):
            return self._file(source, citation.path, citation.line)
        return escaping.text(source)

    def in_repository(self, label: str, path: str) -> Markup:
        """Return a label, as a link to a file if the repository's address is known."""
        repository = self.renderer.repository
        return self.outside(label, (repository and repository.file(path)) or "")

    def files(self, names: Iterable[str], source: Source) -> Markup:
        """Return the names of data files, linked into the repository unless they exist only after a run."""
        distinct = list(dict.fromkeys(names))
        if source.per_run:
            shown = [escaping.code(name) for name in distinct[:_MOST_FILES]]
        else:
            shown = [self._file(name, name) for name in distinct[:_MOST_FILES]]
        return first_of(shown, len(distinct))

    def when(self, run: PublishedRun) -> Markup:
        """Return the day of a run, and its commit."""
        when = _when(run.time, run.commit, self.renderer.repository)
        return Markup(f"{when} with local changes") if run.modified else when

    def run_url(self, run: PublishedRun) -> Markup:
        """Return the address of a run's commit or, where that is not known, of the list of runs."""
        repository = self.renderer.repository
        if repository and run.commit:
            return escaping.attribute(repository.commit(run.commit))
        return self.url(addresses.CHANGES)

    def during(self, span: Span) -> Markup:
        """Return the day of a change and its commit or, if it may be from any of several, their range."""
        if not span.since:
            return self.when(span.run)
        if span.is_rollback:
            return Markup(f"{self.when(span.run)}, in a rollback from {self.commit(span.since)}")
        local = " or in local changes" if span.run.modified else ""
        return Markup(f"{span.run.time:%Y-%m-%d}, somewhere in {self.commits(span)}{local}")

    def commits(self, span: Span) -> Markup:
        """Return a range of commits as git writes it, linked into the repository."""
        repository, since, commit = self.renderer.repository, span.since, span.run.commit
        return _linked_code(f"{since[:7]}..{commit[:7]}", repository.commits(since, commit) if repository else None)

    def commit(self, commit: str) -> Markup:
        """Return the short name of a commit, linked into the repository."""
        return _commit(commit, self.renderer.repository)

    def outside(self, label: str, url: str) -> Markup:
        """Return a link to another site, or only its label if the address is not one of the web."""
        if not has_web_scheme(url):
            return escaping.text(label)
        return Markup(f'<a href="{escaping.attribute(url)}">{escaping.text(label)}</a>')

    def _address(self, page: str) -> str:
        if self.site and page.endswith(".md"):
            return addresses.url_of(page, self._directory_urls)
        return page

    def _url(self, page: str) -> str:
        target = self._docs + self._address(page)
        way_up = ""
        for folder in self._folders:
            if target.startswith(folder):
                target = target.removeprefix(folder)
                break
            way_up += "../"
        return way_up + (quote(target) if _NEEDS_QUOTING.search(target) else target) or "./"

    def _link(self, label: str, page: str) -> str:
        shown = label if isinstance(label, Markup) else escaping.name(label)
        if self.site:
            return f'<a href="{self._url(page)}">{shown}</a>'
        if self._targets_exist:
            return f"[{shown}]({self._url(page)})"
        return shown

    def _id_url(self, source: str, word: str, is_code: bool) -> str | None:
        # Outside a code span, an id such as `2` is more likely an ordinary number.
        if not is_code and word.replace(".", "").isdigit():
            return None
        report = self.renderer.report
        pages = [item.page for item in report.by_id.get(word, ()) if item.source == source]
        if pages == [self._page]:
            return None
        if len(pages) == 1:
            return self.url(pages[0])
        group = report.group(source, word)
        if group and group.facts and group.name == word:
            return self.url(group.page)
        return None

    def _file(self, label: str, path: str, line: int | None = None) -> Markup:
        repository = self.renderer.repository
        url = repository.file(path, line) if repository else None
        return _linked_code(label, url)


def first_of(shown: Sequence[str], total: int) -> Markup:
    """Join the first entries of a list, which are already escaped, and say how many more it has."""
    text = ", ".join(shown)
    if total > len(shown):
        text += f" and {total - len(shown):,} more"
    return Markup(text)


def _folders_above(url: str) -> tuple[str, ...]:
    """Return each folder that an address is in, innermost first. `posixpath.relpath` would be far slower."""
    folder = addresses.folder_of(url)
    return (f"{folder}/", *_shared_folders_above(folder)) if folder else ()


_shared_folders_above = lru_cache(maxsize=256)(_folders_above)


def _linked_code(label: str, url: str | None) -> Markup:
    if url is None:
        return escaping.code(label)
    return Markup(f'<a href="{escaping.attribute(url)}">{escaping.code(label)}</a>')


def _commit(commit: str, repository: Repository | None) -> Markup:
    url = repository.commit(commit) if repository and commit else None
    return _linked_code(commit[:7], url)


@lru_cache(maxsize=1024)
def _when(time: datetime, commit: str, repository: Repository | None) -> Markup:
    return Markup(f"{time:%Y-%m-%d} {_commit(commit, repository)}".strip())
