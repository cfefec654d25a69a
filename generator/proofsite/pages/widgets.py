"""The inline pieces of a page beyond its links: verdict marks, counts and bars."""

import math
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup
from msgspec.structs import replace

from proofsite.kinds.figures import LayerCount
from proofsite.model.claims import Basis
from proofsite.model.environments import OUTCOME_WORDS
from proofsite.model.published import Mark, PublishedItem
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import VERDICTS, Layer, Tally, Verdict
from proofsite.model.wording import word_or_empty
from proofsite.pages import escaping
from proofsite.pages.links import Links, first_of

SYMBOLS: dict[Verdict, str] = {
    "verified": "✓",
    "partial": "◐",
    "unverified": "○",
    "unsupported": "⊘",
    "failed": "✗",
    "excluded": "–",
}
UNDECIDED = "◌"
# A layer passes; only an item is verified. Otherwise a mock would read as proof.
_LAYER_WORDS: dict[Verdict, str] = {"verified": "passed", "unverified": "not passed"}
_BASES_IN_GIT: dict[Basis, str] = {"run": "by test results", "record": "on record"}
_BAR_CELLS = 20


class Widgets(Links):
    """Makes the inline pieces of one page. Templates know it as `pen`, with all that `TraceWidgets` adds.

    Where a method takes `filters`, they are those of the explorer that give the items which the figure counts.
    """

    # The explorer's filter for all but the excluded.
    counted = "verified,partial,unverified,unsupported,failed"

    def mark(self, verdict: Verdict, label: str = "") -> Markup:
        """Return a verdict's symbol, with its name or another label."""
        return mark_for(verdict, label, self.site)

    def verdict(self, item: JudgedItem) -> Markup:
        """Return the mark of an item's verdict or, in git, one that leaves it to the site."""
        if self.site or self.renderer.states_verdict(item):
            return mark_for(item.verdict, "", self.site)
        return Markup(f"{UNDECIDED} decided on the site")

    def symbol(self, verdict: Verdict) -> Markup:
        """Return a verdict's symbol alone. On the site, it has the verdict for a label."""
        return symbol_for(verdict, verdict, "ps-mark", self.site)

    def standing_of_proof(self, item: JudgedItem) -> str:
        """Return what follows a claim's mark: its basis, or that its proof has lapsed."""
        basis = item.ruling.basis
        if not self.renderer.states_verdict(item):
            return ""
        if basis is None:
            return " as its proof has lapsed" if item.ruling.lapses else ""
        # A page in git is not of any one run, and has checked no file.
        if not self.site and basis in _BASES_IN_GIT:
            return f" {_BASES_IN_GIT[basis]}"
        return f" {self.renderer.views[item.source].basis_label(item)}"

    def standing(self, mark: Mark | PublishedItem) -> Markup:
        """Return a verdict from the past, with the word that it came from."""
        return _standing(mark.verdict, mark.status)

    def items(self, items: Sequence[JudgedItem], most: int = 50) -> Markup:
        """Return links to items with their marks, on one line."""
        return first_of([f"{self.item(item)} {self.verdict(item)}" for item in items[:most]], len(items))

    def layer_mark(self, layer: Layer) -> Markup:
        """Return the mark of a layer's result."""
        return self.mark(layer.verdict, _LAYER_WORDS.get(layer.verdict, ""))

    def layer_key(self, layers: Sequence[LayerCount]) -> Markup:
        """Return what the symbols mean that some layers have in a matrix."""
        words: dict[Verdict, str] = {**_LAYER_WORDS, "unverified": "not passed, or no result"}
        used = [verdict for verdict in VERDICTS if any(layer.tally.count(verdict) for layer in layers)]
        return Markup(" · ".join(self.mark(verdict, words.get(verdict, "")) for verdict in used))

    def cell(self, layer: Layer) -> Markup:
        """Return a layer's result in a matrix."""
        return symbol_for(layer.verdict, layer.word or "no result", "ps-cell", self.site)

    def count(self, label: int | str, **filters: str) -> Markup:
        """Return a figure that, on the site, opens the explorer on the items that it counts."""
        shown = escaping.finalize(label)
        if not self.site or label == 0:
            return shown
        return Markup(f'<a href="{self.explore(**filters)}">{shown}</a>')

    def fraction(self, tally: Tally, **filters: str) -> Markup:
        """Return the verified items against the counted ones, as in "3 of 8"."""
        verified = self.count(tally.verified, **_narrowed(filters, "verified"))
        counted = self.count(tally.counted, **_narrowed(filters, self.counted))
        return Markup(f"{verified} of {counted}")

    def counts(self, tally: Tally, **filters: str) -> Markup:
        """Return a mark with a count for each verdict that occurs."""
        words = _LAYER_WORDS if filters.get("layer") else {}
        if filters.get("environment"):
            words = OUTCOME_WORDS
        parts = []
        for verdict, count in tally.parts:
            mark = self.mark(verdict, f"{count:,} {words.get(verdict, verdict)}")
            parts.append(self.count(mark, **_narrowed(filters, verdict)))
        if self.site:
            return Markup(f'<span class="ps-counts">{" ".join(parts)}</span>')
        return Markup(" · ".join(parts))

    def layer_words(self, layer: LayerCount, **filters: str) -> Markup:
        """Return a mark with a count for each word of a layer."""
        parts = []
        for word, verdict, count in layer.words:
            mark = self.mark(verdict, f"{count:,} {word or 'with no result'}")
            parts.append(self.count(mark, **filters, word=f"{layer.name}:{word_or_empty(word)}"))
        return Markup(f'<span class="ps-counts ps-words">{" ".join(parts)}</span>')

    def shortfall(self, tally: Tally, **filters: str) -> Markup:
        """Return the counts of all verdicts but `verified`, for a place that has told that one."""
        return self.counts(replace(tally, verified=0), **filters)

    def failures(self, tally: Tally, **filters: str) -> Markup:
        """Return the count of failures, for a bar with no counts beside it. Colour alone must not tell of them."""
        if not tally.failed:
            return Markup()
        return Markup(f" {self.counts(Tally(failed=tally.failed), **filters)}")

    def bar(self, tally: Tally, **filters: str) -> Markup:
        """Return a bar of the counted items by verdict."""
        if not self.site:
            return _text_bar(tally)
        segments = ""
        for verdict, count in tally.parts:
            if verdict != "excluded":
                href = self.explore(**_narrowed(filters, verdict))
                segments += f'<a class="ps-{verdict}" {_segment(count, verdict, href)}></a>'
        return Markup(f'<span class="ps-bar" aria-hidden="true">{segments}</span>')

    def declared_bar(self, done: int, tally: Tally, **filters: str) -> Markup:
        """Return a bar of what is declared done, to stand above the bar of what is proven."""
        if not self.site:
            return Markup()
        segments = f'<i style="flex:{tally.counted - done}"></i>'
        if done:
            segments = f"<a {_segment(done, 'declared done', self.explore(**filters, state='done'))}></a>{segments}"
        return Markup(f'<span class="ps-bar ps-declared" aria-hidden="true">{segments}</span>')


@lru_cache(maxsize=64)
def mark_for(verdict: Verdict, label: str, on_site: bool) -> Markup:
    """Return a verdict's symbol, with its name or another label."""
    text = f"{SYMBOLS[verdict]} {escaping.text(label or verdict)}"
    if on_site:
        return Markup(f'<span class="ps-mark ps-{verdict}">{text}</span>')
    return Markup(text)


@lru_cache(maxsize=256)
def symbol_for(verdict: Verdict, label: str, style: str, on_site: bool) -> Markup:
    """Return a verdict's symbol. On the site it has a style, and a label for whoever cannot see it."""
    if not on_site:
        return Markup(SYMBOLS[verdict])
    title = escaping.attribute(label)
    return Markup(f'<span class="{style} ps-{verdict}" role="img" title="{title}">{SYMBOLS[verdict]}</span>')


@lru_cache(maxsize=256)
def _standing(verdict: Verdict, status: str) -> Markup:
    mark = mark_for(verdict, "", on_site=True)
    if status in ("", verdict):
        return mark
    return Markup(f"{mark} ({escaping.text(status)})")


def _narrowed(filters: dict[str, str], verdicts: str) -> dict[str, str]:
    """Return the filters with some verdicts added. Within a layer or an environment, a verdict is the one there."""
    for key in ("layer", "environment"):
        if name := filters.get(key):
            return filters | {key: f"{name}:{verdicts}"}
    return filters | {"verdict": verdicts}


def _segment(count: int, label: str, href: str) -> str:
    # Counts beside each bar say the same and lead to the same views, so keyboards and readers can skip it.
    return f'style="flex:{count}" title="{count:,} {label}" tabindex="-1" href="{href}"'


def _text_bar(tally: Tally) -> Markup:
    """Return a bar of characters, in which proof rounds down and failure rounds up."""
    if not tally.counted:
        return Markup()
    verified = _BAR_CELLS * tally.verified // tally.counted
    partial = _BAR_CELLS * tally.partial // tally.counted
    failed = math.ceil(_BAR_CELLS * tally.failed / tally.counted)
    rest = _BAR_CELLS - verified - partial - failed
    return Markup(f"`{'█' * verified}{'▒' * partial}{'░' * rest}{'×' * failed}`")
