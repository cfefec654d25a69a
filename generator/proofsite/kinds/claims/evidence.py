"""The entries of evidence that are typed into a claim, and how much each one weighs."""

import re
from datetime import date

from proofsite.config.words import folded
from proofsite.files.dates import read_date
from proofsite.files.layout import Layout, Record
from proofsite.files.spellings import refuse_two_spellings
from proofsite.files.tree import Tree, name_key, other_fields
from proofsite.kinds.claims.words import BAD_NEWS, NO_PASS, NO_SOURCE, PLACEHOLDER, UNKNOWN_KIND
from proofsite.model.citations import citation_in
from proofsite.model.facts import Result
from proofsite.model.problems import Place
from proofsite.model.runs import Run
from proofsite.model.verdicts import Verdict, Word
from proofsite.model.web_addresses import has_web_scheme, without_user_info

_EVIDENCE = Layout(names=("kind", "source", "date", "note"))
_OUTCOME_KEYS = ("result", "outcome", "status")

_PLACEHOLDER = re.compile(
    r"[\W_]*+(?:|n/?a|n\.a|none|null|nil|no|x+|unknown|later|soon|missing|true|false|yes"
    r"|(?:no|needs?) (?:evidence|proof)|see (?:above|below))[\W_]*"
    r"|[\W_]*(?:tb[acd]|t\.b\.[acd]|to ?-?do|fixme|wip|pending|placeholder|to be \w+|to follow|not yet|none yet)\b.*",
    re.IGNORECASE | re.DOTALL,
)
_TROUBLE = r"(?:fail(?:s|ed|ing|ures?)?|errors?|errored|broke|broken|crash(?:es|ed|ing)?|regress(?:ed|ions?))"
_NO_TROUBLE = re.compile(
    rf"\b(?:no|not|zero|0|without|never|none)\s+(?:(?:a|any|tests?)\s+)?{_TROUBLE}(?:\s+(?:or|and)\s+{_TROUBLE})?\b"
    rf"|\b{_TROUBLE}\s*[=:]\s*(?:0|none)\b"
    r"|\b(?:fail|error)[- ](?:safe|over|closed|open|free|handling|messages?|paths?)\b",
    re.IGNORECASE,
)
_FAILURE = re.compile(
    rf"(?<![\w/.-]){_TROUBLE}(?![\w/-])|(?:\bnot|n[’']t)\s+(?:yet\s+)?(?:work|pass|ok\b)|^\s*(?:red|nok|ko|✗|✘|❌)\s*$",
    re.IGNORECASE,
)
_NOT_TRIED = re.compile(
    r"(?:\bnot|\bnever|n[’']t)\s+(?:yet\s+|been\s+)*(?:tested|run|tried|verified|checked)\b|\buntested\b", re.IGNORECASE
)
_PASS = re.compile(r"\b(?:pass(?:es|ed|ing)?|ok|green|success(?:ful)?|succeeded|true|yes)\b|[✓✔✅]", re.IGNORECASE)
_HALF = re.compile(r"\b(?:not|partial(?:ly)?|partly|skip(?:s|ped)?)\b", re.IGNORECASE)


def read_entry(entry: dict[str, Tree], key: str, place: Place, run: Run, words: dict[str, Word]) -> Result:
    """Return one entry of the field `key`. `words` has each kind of evidence that the project knows."""
    refuse_two_spellings(entry, _EVIDENCE, place)
    record = Record(dict(zip(_EVIDENCE.respelt(entry), entry.values(), strict=True)), place)
    kind = folded(record.text("kind"))
    known = {"source": record.text("source"), "note": record.text("note")}
    if has_web_scheme(known["source"]):
        known["source"] = without_user_info(known["source"])
    if day := read_date(record.text("date"), place):
        known["date"] = day.isoformat()
    fields = other_fields(record.values, _EVIDENCE.names)
    outcome, flag = _weight(words.get(kind), known, fields)
    flags = {flag} - {""}
    if kind not in words:
        flags.add(UNKNOWN_KIND)
    return Result(
        check=key,
        under=key,
        word=kind,
        outcome=outcome,
        run=run,
        place=place,
        known=known,
        fields=fields,
        flags=frozenset(flags),
    )


def date_of(evidence: Result) -> date | None:
    """Return the date of some evidence, even if it is hidden."""
    if written := evidence.private("date"):
        return date.fromisoformat(written)
    return None


def cited_file(evidence: Result) -> str:
    """Return the file that some evidence cites, even if it is hidden, or nothing."""
    citation = citation_in(evidence.private("source"), may_go_up=True)
    return citation.path if citation else ""


def _weight(kind: Word | None, known: dict[str, str], fields: dict[str, str]) -> tuple[Verdict, str]:
    """Return the best verdict that an entry supports, and the flag that says why, if that is less than its kind's."""
    outcomes = {name_key(name): value for name, value in fields.items() if name_key(name) in _OUTCOME_KEYS}
    if any(value.casefold() in ("false", "no", "error") or _tells_of_failure(value) for value in outcomes.values()):
        return "failed", ""
    if kind is None or kind.verdict == "unverified":
        return "unverified", ""
    if kind.verdict == "partial":
        return _weight_of_note(known["source"], known["note"])
    if _PLACEHOLDER.fullmatch(known["source"]):
        return "partial", NO_SOURCE
    if "result" in outcomes and (not _PASS.search(outcomes["result"]) or _HALF.search(outcomes["result"])):
        return "partial", NO_PASS
    return "verified", ""


def _weight_of_note(source: str, note: str) -> tuple[Verdict, str]:
    if citation_in(source) or has_web_scheme(source):
        return "partial", ""
    text = source or note
    if text and _PLACEHOLDER.fullmatch(text):
        return "unverified", PLACEHOLDER
    if _tells_of_failure(text) or _NOT_TRIED.search(text):
        return "unverified", BAD_NEWS
    return "partial", ""


def _tells_of_failure(text: str) -> bool:
    return bool(_FAILURE.search(_NO_TROUBLE.sub(" ", text)))
