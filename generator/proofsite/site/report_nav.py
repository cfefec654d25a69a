"""The report's place in a nav, in steps between the turns of the plugins that make or change it."""

from collections.abc import Iterator

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from proofsite.model import addresses
from proofsite.site import navigation
from proofsite.site.fast_files import FastFile
from proofsite.site.own_pages import own_files
from proofsite.site.report_files import HOME, ReportFiles, page_at


def offer_overview(nav: Navigation, files: Files, config: MkDocsConfig) -> None:
    """Let plugins that arrange the nav find `report/`, as a folder that holds the overview."""
    overview = files.src_uris[addresses.OVERVIEW]
    overview.inclusion = InclusionLevel.INCLUDED
    if config.nav is None and overview.page:
        folder = Section("Report", [overview.page])
        overview.page.parent = folder
        nav.items.append(folder)
        nav.pages.append(overview.page)


def add_section(nav: Navigation, files: Files, config: MkDocsConfig, report: ReportFiles) -> Section | None:
    """Put the report's pages in the arranged nav, and return the section that they are in."""
    (overview,) = own_files(files, [addresses.OVERVIEW])
    overview.is_page = False
    _settle_overview(nav, overview, config)
    section = navigation.add_report(nav, [page_at(files, path, config) for path in report.in_nav])
    for page in nav.pages:
        if isinstance(page.file, FastFile) and not page.title:
            page.title = report.title_of(page.file)
    if HOME in report.own and not nav.homepage:
        nav.homepage = page_at(files, HOME, config)
    return section


def keep_section(nav: Navigation, section: Section) -> None:
    """Put the report's section at the end of the nav, if a plugin has dropped it as being in no language's folder."""
    if not _is_in(nav, section):
        section.parent = None
        nav.items.append(section)


def _settle_overview(nav: Navigation, overview: File, config: MkDocsConfig) -> None:
    """Make the overview a plain entry of the nav or no part of it, whatever other plugins have made of it."""
    page = overview.page
    if page and not _is_in(nav, page):
        overview.page = None
    elif page and page.is_section:
        # It has become the index of its section.
        plain = Page(None, overview, config)
        _replace(nav, page, Section(str(page.title), [plain, *(page.children or [])]))
    nav.pages = [item for item in _walk(nav.items) if isinstance(item, Page)]
    page = overview.page
    if page and not page.title and page.parent and page.parent.children == [page]:
        # The folder stands for the report, and needs no section of that name inside it.
        page.title = page.parent.title
        _replace(nav, page.parent, page)


def _is_in(nav: Navigation, wanted: StructureItem) -> bool:
    return any(item is wanted for item in _walk(nav.items))


def _walk(items: list[StructureItem]) -> Iterator[StructureItem]:
    for item in items:
        yield item
        if isinstance(item, Section):
            yield from _walk(item.children)


def _replace(nav: Navigation, old: StructureItem, new: StructureItem) -> None:
    siblings = old.parent.children if old.parent else nav.items
    siblings[siblings.index(old)] = new
    new.parent = old.parent
    if isinstance(new, Section):
        for child in new.children:
            child.parent = new
