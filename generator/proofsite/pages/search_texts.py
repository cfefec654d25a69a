"""The texts that search and the explorer find an id by, besides its name and title.

They come from a walk over its facts, after hiding. So a new field is found with no word here, and a hidden one is not.
"""

from collections.abc import Iterable

from proofsite.kinds.view import MOST_IN_ASIDE, View
from proofsite.model.facts import Fact, Fields, Recorded, Result
from proofsite.model.findings import Finding
from proofsite.model.report import Group, JudgedItem
from proofsite.pages.item_page import MOST_RESTING
from proofsite.pages.renderer import Renderer
from proofsite.pages.search_index import indexed_groups

# A label, which is only shown, and a text.
_Text = tuple[str, str]

_COMMIT_LENGTH = 12


class _Pool(dict[_Text, int]):
    """Numbers each distinct text. Most stand on many pages, and are then stored and searched once."""

    def __init__(self) -> None:
        self._rows: list[list[int]] = []

    def __missing__(self, text: _Text) -> int:
        self[text] = number = len(self)
        return number

    def add_row(self, texts: Iterable[_Text]) -> None:
        """Add the texts of the next id."""
        self._rows.append(list({self[text]: None for text in texts if text[1]}))

    def as_data(self) -> dict[str, object]:
        """Return the texts, and the numbers of those that each id has."""
        return {"labels": [label for label, _ in self], "texts": [text for _, text in self], "rows": self._rows}


def words_index(renderer: Renderer) -> dict[str, object]:
    """Return the texts of each item and then of each group, in the order of the items index.

    `own` is what the data says of it. `other` is what its page adds, and a hit in that ranks lower.
    """
    own, other = _Pool(), _Pool()
    groups = list(indexed_groups(renderer))
    for group, items in groups:
        view = renderer.views[group.source]
        home = _home(view, group)
        for item in items:
            own.add_row(_own_texts(view, item) + _of_findings(renderer.findings.get(item.key, ())))
            other.add_row([*_other_texts(view, item), *_of_asides(view, item), *view.search_text(item), home])
    for group, _ in groups:
        own.add_row([*renderer.views[group.source].group_rows(group), *_of_findings(renderer.findings_about(group))])
        other.add_row([])
    return {"own": own.as_data(), "other": other.as_data()}


def _home(view: View, group: Group) -> _Text:
    return "in", f"{view.source.label} › {group.label}"


def _own_texts(view: View, item: JudgedItem) -> list[_Text]:
    texts = _known(view, item)
    if item.fields:
        texts += _fields(item.fields, item.notes)
    texts.append((view.status_noun, item.status))
    for result in (*item.results, *item.records):
        texts += _of_result(view, result)
    for link in item.links:
        texts += _known(view, link)
    for layer in item.layers:
        texts.append((view.layer_label(layer.name), layer.word))
    for row in (*item.ruling.repeats, *item.ruling.by_environment):
        texts += [(view.status_noun, row.word), *_fields(row.fields)]
    return texts


def _of_result(view: View, result: Result) -> list[_Text]:
    texts = _known(view, result) if result.known else []
    # The fields of any other result are a copy of its item's.
    if result.under:
        texts += [(result.under, result.word), *_fields(result.fields)]
    if isinstance(result, Recorded):
        texts += [("failed on record", name) for name in (*result.failed, *result.failed_to_run)]
    return texts


def _known(view: View, fact: Fact) -> list[_Text]:
    return [text for text in fact.known.items() if text[0] not in view.unsearched_fields]


def _fields(fields: Fields, notes: str = "") -> list[_Text]:
    """Return a team's own fields. Their names are data too, and so are part of the text."""
    texts = []
    for name, value in fields.items():
        is_from_notes = name.startswith("notes.") and value in notes
        if not is_from_notes:
            texts.append(("", f"{name}: {value}"))
    return texts


def _of_findings(findings: Iterable[Finding]) -> list[_Text]:
    texts = []
    for finding in findings:
        if finding.waiver:
            texts.append(("waiver", f"{finding.waiver.reason} (until {finding.waiver.until})"))
        texts.append(("finding", f"{finding.rule}: {finding.message}"))
    return texts


def _other_texts(view: View, item: JudgedItem) -> list[_Text]:
    ruling = item.ruling
    texts = [("", ruling.reason), ("claimed", ruling.claim), ("to raise it", ruling.next_step)]
    for file in (item.place.file, *item.other_files):
        texts.append(("data", file))
    for layer in ruling.layers:
        texts.append(("layer", view.layer_label(layer.name)))
    for standing in ruling.standings:
        texts.append(("environment", standing.environment))
    if ruling.is_of_runs:
        texts += _of_runs(item.results)
    if item.records:
        texts += _of_runs(item.records)
    if view.report.claims:
        for claim in view.resting_on(item)[:MOST_RESTING]:
            texts.append(("check of", claim.id))
    return texts


def _of_asides(view: View, item: JudgedItem) -> list[_Text]:
    texts = []
    for aside in view.asides(item):
        names = ", ".join(other.id for other in aside.items[:MOST_IN_ASIDE])
        texts.append((aside.label.lower(), f"{aside.text} {names}"))
    return texts


def _of_runs(results: Iterable[Result]) -> list[_Text]:
    texts = []
    for result in results:
        run = result.run
        texts += [("outcome", result.word), ("environment", run.environment), ("date", str(result.day or ""))]
        texts.append(("commit", run.commit[:_COMMIT_LENGTH]))
    return texts
