"""The lines of a drafted mapping, with comments that say what is left to decide."""

import json
import re
from collections.abc import Iterator

from proofsite.config.words import folded, yaml_list, yaml_word
from proofsite.model.problems import shortened
from proofsite.model.wording import listed, plural, visible
from proofsite.starter.hints import UNDECIDED
from proofsite.starter.proposal import Proposal
from proofsite.starter.record_sets import jq_step

_MOST_WORDS = 40
_DECIDE = "<- decide"


def mapping_lines(proposal: Proposal) -> Iterator[str]:
    """Yield the keys of a source that follow its kind and path."""
    yield from _record_lines(proposal)
    yield from _field_lines(proposal)
    yield from _status_lines(proposal)
    if proposal.words and not (proposal.origin and proposal.kind == "tests"):
        yield from _word_comments(proposal)
    if proposal.kind != "requirements":
        yield f"{proposal.words_key}:"
        yield from (f"  {meaning}: {yaml_list(words)}" for meaning, words in proposal.meanings.items())
    elif proposal.status:
        yield f"excluded: {yaml_list(proposal.meanings['excluded'])}  # any other status is only shown"


def yaml_text(text: str) -> str:
    """Write any text as a YAML value, in quotes only where it needs them."""
    if re.fullmatch(r"\w[\w./* -]*\w", text):
        return text
    if not text.isprintable():
        return json.dumps(text)
    doubled = text.replace("'", "''")
    return f"'{doubled}'"


def _record_lines(proposal: Proposal) -> Iterator[str]:
    if proposal.sheet:
        yield f"sheet: {yaml_word(proposal.sheet)}"
    if proposal.columns:
        yield f"columns: {yaml_list(proposal.columns)}  # the file has no header"
    if "\n" in proposal.records:
        yield "records: |"
        yield from (f"  {line}" for line in proposal.records.split("\n"))
    elif proposal.records:
        yield f"records: {yaml_text(proposal.records)}"
    elif proposal.lacking_id and len(proposal.id) == 1:
        keep = yaml_text(f'.[] | select(({jq_step(proposal.id[0])} // "") != "")')
        yield f"# records: {keep}  # leaves out the {plural(proposal.lacking_id, 'record')} with no id  {_DECIDE}"


def _field_lines(proposal: Proposal) -> Iterator[str]:
    if proposal.field_names:
        yield f"# Its fields: {_comment(', '.join(proposal.field_names), 400)}"
    if len(proposal.id) > 1:
        yield f"id: {yaml_list(proposal.id)}"
    else:
        yield _choice("id", "".join(proposal.id))
    if proposal.group:
        yield f"group: {yaml_word(proposal.group)}"
    if proposal.title:
        yield f"title: {yaml_word(proposal.title)}"
    if proposal.environment:
        yield f"environment: {yaml_word(proposal.environment)}"
    if proposal.fields:
        pairs = ", ".join(f"{name}: {yaml_word(column)}" for name, column in proposal.fields.items())
        yield f"fields: {{{pairs}}}"


def _status_lines(proposal: Proposal) -> Iterator[str]:
    if proposal.layers:
        yield f"layers: {yaml_list(proposal.layers)}  # an item must pass in each"
    elif proposal.status and proposal.rivals:
        yield f"status: {yaml_word(proposal.status)}  # or {_comment(listed(proposal.rivals))}"
    elif proposal.status or proposal.kind != "requirements":
        yield _choice("status", proposal.status)


def _choice(key: str, field: str) -> str:
    if field:
        return f"{key}: {yaml_word(field)}"
    return f"{key}: {UNDECIDED}  # {_DECIDE}"


def _word_comments(proposal: Proposal) -> Iterator[str]:
    yield f"# The words in {_comment(listed(proposal.layers) or proposal.status)}, with their counts:"
    to_decide = set(map(folded, proposal.undecided_words))
    for word, count in proposal.words.most_common(_MOST_WORDS):
        line = f"#   {count:>6}  {_comment(yaml_word(word))}"
        if folded(word) in to_decide:
            line += f"  {_DECIDE}"
        yield line
    if len(proposal.words) > _MOST_WORDS:
        yield f'#   and {len(proposal.words) - _MOST_WORDS} more words. A pattern such as "error*" takes many.'


def _comment(text: str, most: int = 100) -> str:
    return shortened(visible(text), most)
