"""How one source is shown. A kind subclasses this for whatever its pages add."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from proofsite.kinds.figures import Figures
from proofsite.model import tags
from proofsite.model.claims import BASIS_LABELS
from proofsite.model.environments import outcome_word
from proofsite.model.facts import Fields, Result
from proofsite.model.reading_order import ReadingOrder
from proofsite.model.report import Group, JudgedItem, Report, Source
from proofsite.model.wording import word_or_empty

# What a template is given.
Variables = dict[str, object]
# A label and its text.
Pairs = Iterator[tuple[str, str]]
# Words that a reader may not know, each with its meaning.
Terms = tuple[tuple[str, str], ...]

NO_RESULTS = "no results in this run"
# How many items of an aside the site names, and search finds.
MOST_IN_ASIDE = 5

_MOST_WORDS = 12
_FIELD_FOR_ERRORS = re.compile(r"(?i)(.*\.)?(error|failure|message|(error|failure)[ _-]?(message|reason))s?")


class Aside(NamedTuple):
    """What other items add to the reason of one. A reason cannot say it, since pages in git show the reason."""

    label: str
    text: str
    # Those that the text leads up to.
    items: Sequence[JudgedItem] = ()


class View:
    """One source of one report, for pages, search and the terminal. Templates know it as `view`."""

    noun = "item"
    group_noun = "group"
    status_noun = "status"
    status_separator = ", "
    # What the status words are counts of. With none, the line that counts them is left out.
    rows_noun = "Rows"
    legend_title = "What the words mean"
    # What follows "verified" where that rests on typed evidence.
    word_label = BASIS_LABELS["word"]
    # Code spans, emphasis and links take effect in its titles.
    titles_are_prose = False
    items_per_page = 500
    # Search takes every other known field. It has the title already, and the rest of these are hashes.
    unsearched_fields = frozenset(["title", tags.FREE, tags.NEAR])

    item_template = "pages/item.md"
    group_template = "pages/group.md"
    source_template = "pages/source.md"
    # The pieces that those templates and the live regions include. An empty one adds nothing.
    headline_part = "parts/headline.md"
    # What its card on the overview says below the figures.
    card_part = ""
    # What a page in git says in place of the headline, if a run's results decide the verdicts.
    declared_part = ""
    totals_part = "parts/totals.md"
    items_part = "parts/items.md"
    proof_part = ""
    group_part = ""
    summary_part = ""
    legend_part = "parts/legend.md"

    def __init__(self, report: Report, source: Source) -> None:
        self.report = report
        self.source = source
        self.order = ReadingOrder(source)
        # The message of each link's targets, which thousands of claims may share.
        self._messages: dict[int, str] = {}

    def figures(self, group: Group | None = None) -> Figures:
        """Return the figures of the source, or of one of its groups."""
        if group is None:
            return Figures(self.source, self.source.items, {"source": self.source.name})
        return Figures(self.source, group.items, {"source": self.source.name, "group": group.name})

    def summary_line(self) -> str:
        """Return one line of plain text for the whole source."""
        if not self.source.has_results:
            return NO_RESULTS
        if self.source.presence == "carried":
            return f"{NO_RESULTS}; when it last ran, {self.totals_line()}"
        if self.source.is_shaken:
            return f"{self.totals_line()}; a run broke"
        return self.totals_line()

    def totals_line(self) -> str:
        """Return the summary line of a source that is present."""
        source = self.source
        verified = f"{source.tally.verified} of {source.tally.counted} verified"
        if not source.statuses:
            return verified
        if sum(source.statuses.values()) != len(source.items):
            return f"{verified}; before repeats merge: {self.status_line()}"
        return f"{verified}; {self.status_line()}"

    def status_line(self) -> str:
        """Return the count of each of the source's own words, before repeats merge."""
        statuses = self.source.statuses
        separator = ", " if any(" " in word for word in statuses) else " "
        counts = [f"{word_or_empty(word)}={count}" for word, count in statuses.items()]
        if len(counts) > _MOST_WORDS:
            return separator.join(counts[:_MOST_WORDS]) + " …"
        return separator.join(counts)

    def layer_label(self, layer: str) -> str:
        """Return what pages call a layer."""
        return layer

    def claimed_rung(self, item: JudgedItem) -> str:
        """Return the rung of proof that an item's status claims."""
        return item.status

    def is_provisional(self, item: JudgedItem) -> bool:
        """Tell whether this run's results, which the report lacks, could change an item's verdict."""
        return False

    def remarks(self, item: JudgedItem) -> list[str]:
        """Return what follows an item's verdict in a list that merges. It must come from the item's own rows."""
        layers = [layer for layer in item.layers if layer.word]
        if layers:
            telling = [layer for layer in layers if layer.verdict == "failed"] or layers[-1:]
            return [f"{self.layer_label(layer.name)}: {layer.word}" for layer in telling]
        places = [f"{each.environment}: {outcome_word(each.verdict)}" for each in item.standings]
        return [item.status] if self.source.has_claims else [item.status, *places]

    def basis_label(self, item: JudgedItem) -> str:
        """Return what follows "verified" for an item that has a basis."""
        assert item.ruling.basis
        return self.word_label if item.ruling.basis == "word" else BASIS_LABELS[item.ruling.basis]

    def failure_message(self, item: JudgedItem) -> str:
        """Return what a failed item's data says went wrong: a result's message, a field for errors, or its notes."""
        if message := _first_message(item.ruling.results):
            return message
        for link in item.ruling.links:
            if id(link.targets) not in self._messages:
                self._messages[id(link.targets)] = _first_message(link.targets.results)
            if message := self._messages[id(link.targets)]:
                return message
        for name, value in self.fields_of_failure(item).items():
            if value and _FIELD_FOR_ERRORS.fullmatch(name):
                return value
        return "" if self.source.has_claims else item.notes

    def fields_of_failure(self, item: JudgedItem) -> Fields:
        """Return the fields of a failed item that come from the rows in which it failed."""
        return item.fields

    def asides(self, item: JudgedItem) -> Sequence[Aside]:
        """Return what other items add to an item's reason."""
        return ()

    @cached_property
    def terms(self) -> Terms:
        """The words of its pages that need explaining."""
        return ()

    def terms_of(self, item: JudgedItem) -> Terms:
        """Return the terms that an item's own page uses."""
        return self.terms

    def text_of(self, item: JudgedItem) -> str:
        """Return what an item says below its title."""
        return item.shown("text")

    def other_fields(self, item: JudgedItem) -> Fields:
        """Return the team's own fields of an item, but for any that its page shows in a place of its own."""
        return item.fields

    def outcome_of(self, result: Result) -> str:
        """Return what a table of runs calls the outcome of one."""
        return result.word

    def missing_environments(self, item: JudgedItem) -> list[str]:
        """Return the environments in which an item has no result, of those in which one is expected."""
        if len(item.standings) == len(self.source.environments):
            return []
        reported = {each.environment for each in item.standings}
        return [name for name in self.source.environments if name not in reported]

    def resting_on(self, item: JudgedItem) -> list[JudgedItem]:
        """Return the claims that rest on an item."""
        lists = self.report.resting_on.get(item.key, [])
        if len(lists) == 1:  # Thousands of claims may share one link, and so their list is not copied.
            return lists[0]
        return list({claim.key: claim for claims in lists for claim in claims}.values())

    @cached_property
    def environments(self) -> tuple[str, ...]:
        """The environments that its pages show. That is none while this run's results are missing."""
        return () if self.source.provisional else self.source.environments

    def own_details(self, item: JudgedItem) -> Fields:
        """Return the known fields that an item's page lists under Details, before its other fields."""
        return {}

    def item_context(self, item: JudgedItem) -> Variables:
        """Return what an item's template is given besides the usual."""
        return {}

    def group_context(self, group: Group) -> Variables:
        """Return what a group's template is given besides the usual."""
        return {}

    def group_rows(self, group: Group) -> Pairs:
        """Yield what the data says of a group itself, as plain text."""
        yield from ()

    def source_context(self) -> Variables:
        """Return what the source's template is given besides the usual."""
        return {}

    def facets(self, item: JudgedItem, group: Group) -> Pairs:
        """Yield the kind's own filters that the explorer finds an item under."""
        yield from ()

    def facet_labels(self) -> dict[str, dict[str, str]]:
        """Return what the explorer calls the values of the kind's own filters, where those are not plain words."""
        return {}

    def search_text(self, item: JudgedItem) -> Pairs:
        """Yield what the kind adds to an item's page, for search. That has the item's own facts already."""
        yield from ()

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield the lines of `show` that tell an item's proof."""
        for name, value in {**self.other_fields(item), **_filled(self.own_details(item))}.items():
            if name not in ("title", "notes"):
                yield "Field", f"{name}: {value}"


def _first_message(results: Sequence[Result]) -> str:
    for result in results:
        if result.outcome == "failed" and result.shown("message"):
            return result.shown("message")
    return ""


def _filled(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value}
