"""Any table or tree with one status word for each item."""

from functools import lru_cache

from proofsite.config.words import WordMap
from proofsite.kinds.mapping import Mapping
from proofsite.kinds.reading import Judged, Reading, other_fields
from proofsite.model.problems import quoted
from proofsite.model.report import Item, Word
from proofsite.model.verdicts import Verdict

_NEXT_STEPS: dict[Verdict, str] = {
    "verified": "",
    "partial": "Prove this very item, and record the result.",
    "unverified": "Test it, and record the result.",
    "unsupported": "Find a way to test it, then record the result.",
    "failed": "Fix it, and replace this result with a passing one.",
    "excluded": "Nothing, unless it becomes a goal.",
}


def judge_mapped_ledger(reading: Reading) -> Judged:
    config = reading.config
    mapping = Mapping(reading, WordMap(config.verdicts), extra_names=("notes",))
    # The parts of a joined id are worth seeing apart.
    read = set(mapping.names) - set(config.id if len(config.id) > 1 else ())
    items = []
    for name, record in mapping.records():
        status = record.text(config.status)
        if verdict := mapping.meaning(status, record.place):
            claim, reason = _explain(config.status, status, verdict)
            notes = other_fields({"notes": record.values.get("notes")}, ())
            item = Item(
                source=reading.name,
                group=record.text(config.group) if config.group else "",
                id=name,
                title=record.text(config.title) if config.title else "",
                status=status,
                verdict=verdict,
                claim=claim,
                reason=reason,
                next_step=_NEXT_STEPS[verdict],
                place=record.place,
                notes=notes.pop("notes", ""),
                fields=other_fields(record.values, read) | notes,
            )
            items.append(item)
    return Judged(items, tuple(Word(word, verdict) for word, verdict in mapping.words.pairs))


@lru_cache(maxsize=256)
def _explain(field: str, status: str, verdict: Verdict) -> tuple[str, str]:
    said = f"Its {quoted(field)} field is {quoted(status) if status else 'empty'}"
    return f"{said}.", f"{said}, which this project counts as {verdict}."
