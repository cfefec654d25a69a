"""The anchors of the page. Each item has `SOURCE/GROUP/ID`, and `ID` too if no other item has that id."""

from urllib.parse import quote

from proofsite.model.facts import Key
from proofsite.model.report import JudgedItem, Report

# What a browser leaves as it is in a fragment. It encodes the rest as `quote` does, so a typed id finds its anchor.
_KEPT = "!#$&'()*+,:;=?@[\\]^{|}"
# The anchors of the page's own parts start with this and have no other slash, so none is an item's full anchor.
_OWN = "-/"


class Anchors:
    """The anchors of a report's items. None depends on the order of the data."""

    def __init__(self, report: Report) -> None:
        self.full: dict[Key, str] = {item.key: _full_anchor(item) for item in report.items}
        self.short: dict[Key, str] = {}
        # The anchor of each id that several items have, with those items.
        self.shared: dict[str, list[JudgedItem]] = {}
        taken = set(self.full.values())
        for id, items in report.by_id.items():
            anchor = _encoded(id, also_kept="/")
            if anchor in taken or anchor.startswith(_OWN):
                continue
            if len(items) == 1:
                self.short[items[0].key] = anchor
            else:
                self.shared[anchor] = items

    def of(self, item: JudgedItem) -> str:
        """Return the shortest anchor of an item."""
        return self.short.get(item.key) or self.full[item.key]


def own_anchor(*names: str) -> str:
    """Return the anchor of a part of the page, such as a section or a source."""
    return _OWN + ":".join(quote(name, safe="", errors="surrogatepass") for name in names)


def _full_anchor(item: JudgedItem) -> str:
    return f"{_encoded(item.source)}/{_encoded(item.group)}/{_encoded(item.id, also_kept='/')}"


def _encoded(name: str, also_kept: str = "") -> str:
    # A browser cuts a fragment at `:~:`, and takes the rest for text to search for.
    return quote(name, safe=_KEPT + also_kept, errors="surrogatepass").replace(":~:", ":%7E:")
