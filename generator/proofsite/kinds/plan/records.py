"""The records of tasks to facts. The native format and a team's mapping both come through here."""

from collections.abc import Iterable

from msgspec.structs import replace

from proofsite.config.words import WordMap
from proofsite.kinds.claims.reading import ClaimReader, evidence_words
from proofsite.kinds.claims.repeats import with_what_all_need
from proofsite.kinds.plan.options import PlanOptions
from proofsite.kinds.plan.words import STATES, TEXT_KEYS, TIERS, State
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.model.facts import Item, SourceFacts, identity_in
from proofsite.model.grouping import grouped
from proofsite.model.web_addresses import has_web_scheme, without_user_info


def from_rows(reader: SourceReader, rows: Iterable[MappedRow]) -> Contents:
    """Make a task of each row that a team's mapping selects."""
    options = reader.options.of_kind(PlanOptions)
    states = WordMap(options.states)
    claims = ClaimReader(reader, options.mapped_fields)
    items = []
    for row in rows:
        status = row.record.text(options.status)
        if state := states.get(status):
            items.append(task_in(claims, row, status, state))
        else:
            reader.unmapped_word(status, row.record.place)
    return Contents(items)


def finished(reader: SourceReader, source: SourceFacts) -> SourceFacts:
    """Return a plan with the team's own words for evidence in its legend, and one gate for each repeated task."""
    vocabulary = replace(source.vocabulary, legend=tuple(evidence_words(reader).values()), states=STATES)
    rows = grouped(source.items, lambda task: identity_in(task, source.ids_span_groups))
    tasks = [_with_whole_gate(task, rows[identity_in(task, source.ids_span_groups)]) for task in source.items]
    return replace(source, vocabulary=vocabulary, items=tuple(tasks))


def _with_whole_gate(task: Item, rows: list[Item]) -> Item:
    # A row with no gate must not borrow its proof from another.
    if len(rows) == 1 or not task.links_of("verified-by"):
        return task
    return with_what_all_need(task, rows)


def task_in(claims: ClaimReader, row: MappedRow, status: str, state: State) -> Item:
    """Return the task in a row. `status` is the data's own word for its state."""
    task = claims.claim(row, status, TEXT_KEYS)
    known = {**task.known, "state": state, "tier": _tier(task.shown("tier"))}
    if has_web_scheme(task.shown("source")):
        known["source"] = without_user_info(known["source"])
    return replace(task, known=known, links=task.links + claims.links(row.record, "dependencies", "needs"))


def _tier(written: str) -> str:
    """Return the letter of a built-in tier, however it is written. A team's own tier stays as it is."""
    for letter, name in TIERS.items():
        if written.casefold() in (letter.casefold(), name.casefold()):
            return letter
    return written
