"""The `records` filter for a tree. It reaches records at any depth, and loses no failure at any other level."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from proofsite.files.tree import Tree, text_of
from proofsite.starter import hints
from proofsite.starter.columns import Object, is_of_the_run
from proofsite.starter.proposal import Proposal
from proofsite.starter.record_sets import RecordSet, is_part_of_record, jq_step, objects_among, objects_in_list
from proofsite.starter.signs import FINE_WORDS, Sign, jq_words, signs_in

_RANK = f"""\
def text: tostring | ascii_downcase;
def rank: text | if IN({jq_words(FINE_WORDS)}) then 2
  elif test("^(fail|error|broken|crash|time|false)") then 0 else 1 end;"""
_UNSHOWN = """\
# What holds records counts too, where it has bad news that none of them shows.
def unshown($inside): [{words}] | map(values | select(text != ""))
  | sort_by(rank)[:1][] | . as $word
  | select(rank < 2 and all($inside[]{status}; rank > 0 and . != $word));"""
_WORST = """\
# A record has the worst of its words.
def worst: [{status}] + ([{words}] | map(values | select(text != "")))
  | sort_by(rank)[0];"""
_NAME_OF_RUN = "(the run)"


class Filter(NamedTuple):
    """A filter, with the flags and counts that it makes words of."""

    text: str
    signs: Sequence[Sign] = ()
    # Those that are raised on a record which says that it passed. Only the user knows which of the two is right.
    contradicting: Sequence[Sign] = ()


def filter_for(trees: Sequence[Tree], records: RecordSet, proposal: Proposal, main: str, top: str) -> Filter | None:
    """Return the filter for a set of records whose id is `main`, if one is sure. `top` is the tag of an XML root."""
    if not records.is_keyed and records.filter != ".":
        outline = _Outline(trees, records, proposal, main, top)
        if outline.is_ambiguous:
            return None
        if outline.branches:
            return outline.of_claims() if proposal.has_claims else outline.of_results()
    if proposal.has_claims:
        return Filter(records.filter)
    taken = set(map(id, records.objects))
    around = [root for root in trees if id(root) not in taken]
    outer = signs_in(around, lambda key, value: id(value) in taken)
    return with_signs(records, proposal.status, main, signs_of_records(records.rows, proposal.status), outer)


def signs_of_records(rows: Sequence[Object], status: str) -> list[Sign]:
    """Return the signs in some records besides their status."""
    return signs_in(rows, lambda key, value: key == status)


def contradicting(signs: Sequence[Sign], rows: Sequence[Object], status: str) -> list[Sign]:
    """Return the flags and counts that speak of a failure in a record which says that it passed."""
    passes = [row for row in rows if text_of(row.get(status)).lower() in FINE_WORDS]
    return [sign for sign in signs if any(map(sign.is_raised_in, passes))]


def with_signs(records: RecordSet, status: str, main: str, inner: Sequence[Sign], outer: Sequence[Sign]) -> Filter:
    """Return a filter for records of one level, with the signs in each of them and those around them all."""
    if not inner and not outer:
        return Filter(records.filter)
    lines = [_RANK]
    each = records.filter or ".[]"
    if inner:
        lines.append(_WORST.format(status=jq_step(status), words=_words(inner)))
        each += f" | {jq_step(status)} = worst"
    if outer:
        lines.append(_UNSHOWN.format(status=jq_step(status), words=_words(outer)))
        run = f"{{{json.dumps(main)}: {json.dumps(_NAME_OF_RUN)}, {json.dumps(status)}: unshown($inside)}}"
        each = f"[{each}] as $inside\n| $inside[], {run}"
    return Filter("\n".join([*lines, each]), [*inner, *outer], contradicting(inner, records.rows, status))


def _words(signs: Sequence[Sign]) -> str:
    return ",\n    ".join(sign.as_jq for sign in signs)


class _Outline:
    """A tree as records, and the suites or sections that hold them in lists."""

    def __init__(self, trees: Sequence[Tree], records: RecordSet, proposal: Proposal, main: str, top: str) -> None:
        self._main, self._status = main, proposal.status
        self._is_plan = proposal.kind == "plan"
        self._is_of_claims = proposal.has_claims
        self._sample = records.objects
        self._sampled = set(map(id, records.objects))
        self._top = top
        self._is_list = any(isinstance(tree, list) for tree in trees)
        if top:
            trees = [root.get(top) for root in objects_among(trees)]
        self._roots = [node for tree in trees for node in _objects_at(tree)]
        # The keys that lead to records.
        self.branches: dict[str, None] = {}
        for root in self._roots:
            self._leads_to_records(root)
        self._nodes = [node for root in self._roots for node in self._at_and_below(root)]
        self._holders = [node for node in self._nodes if self._children(node)]

    @property
    def is_ambiguous(self) -> bool:
        """Whether one key holds records here and a status word there."""
        values = [node.get(key) for key in self.branches if hints.is_status_name(key) for node in self._nodes]
        return any(value and isinstance(value, str) for value in values)

    def of_claims(self) -> Filter:
        """Return a filter that makes a claim of every level that has an id and, in a plan, a state."""
        needed = [self._main, self._status] if self._is_plan else [self._main]
        is_claim = " and ".join(f"has({json.dumps(name)})" for name in needed)
        own = f"(select({is_claim} or ({self._is_leaf})) | {self._as_record})"
        return Filter(self._walk(f"{own},\n    ({self._each_child} | records($here))"))

    def of_results(self) -> Filter:
        """Return a filter that gives each record its worst word, and adds each holder with news of its own."""
        held = set(map(id, self._holders))
        leaves = [node for node in self._nodes if id(node) not in held and self._holder_keys.isdisjoint(node)]
        are_leaves = set(map(id, leaves))
        inner = signs_in(leaves, lambda key, value: key == self._status or self._is_branch(key, value))
        holders = [node for node in self._nodes if id(node) not in are_leaves]
        outer = signs_in(holders, self._is_branch)
        status = jq_step(self._status)
        own_status = Sign((self._status,), "word")
        if not any(sign.path == own_status.path for sign in outer):
            outer.insert(0, own_status)
        lines = [_RANK, _UNSHOWN.format(status=status, words=_words(outer))]
        record = self._as_record
        if inner:
            lines.append(_WORST.format(status=status, words=_words(inner)))
            record = f"{status} = worst | {record}"
        name = f'(if $here == "" then {json.dumps(_NAME_OF_RUN)} else $here end)'
        holder = f"{json.dumps(self._main)}: {name}, {hints.OUTLINE}: $here, {json.dumps(self._status)}"
        body = (
            f"if {self._is_leaf} then {record}\n"
            f"    else [{self._each_child} | records($here)] as $inside\n"
            f"    | $inside[], {{{holder}: unshown($inside)}} end"
        )
        text = "\n".join([*lines, self._walk(body)])
        return Filter(text, [*inner, *outer], contradicting(inner, leaves, self._status))

    def _walk(self, body: str) -> str:
        start = f"{jq_step(self._top)} | " if self._top else ""
        start += '.[] | records("")' if self._is_list else "records(null)"
        # The name at the top is that of the run, which the next run need not have.
        here = f'if $above then [$above, ({self._name})] | map(values | tostring) - [""] | join(" / ") else "" end'
        return f"def records($above):\n  ({here}) as $here\n  | {body};\n{start}"

    @property
    def _name(self) -> str:
        """The filter for the name of a holder."""
        names: dict[str, None] = {}
        for node in self._nodes:
            if not self.branches.keys().isdisjoint(node):
                texts = {key: value for key, value in node.items() if isinstance(value, str) and value}
                stable = [key for key in texts if not is_of_the_run(key, [texts[key]])]
                likely = ("id",) if self._is_of_claims else ()
                names[hints.first_named(stable, (*likely, "name", "title", *hints.ID_NAMES, "file", "suite"))] = None
        return " // ".join(jq_step(name) for name in names if name) or "null"

    @cached_property
    def _holder_keys(self) -> set[str]:
        """The branches that no record has, so that whatever has one is a holder even while it is empty."""
        return {key for key in self.branches if not any(key in node for node in self._sample)}

    @property
    def _is_leaf(self) -> str:
        tests = [f"(has({json.dumps(key)}) | not)" for key in self.branches if key in self._holder_keys]
        tests += [f"({jq_step(key)} | length) == 0" for key in self.branches if key not in self._holder_keys]
        return " and ".join(tests)

    @property
    def _each_child(self) -> str:
        return f"({', '.join(map(jq_step, self.branches))}) | (arrays[], .) | objects"

    @property
    def _as_record(self) -> str:
        return f"del({', '.join(map(jq_step, self.branches))}) | .{hints.OUTLINE} = $above"

    def _is_branch(self, key: str, value: Tree) -> bool:
        return key in self.branches and bool(_objects_at(value))

    def _is_record(self, node: Object) -> bool:
        return id(node) in self._sampled or (self._main in node and (not self._status or self._status in node))

    def _leads_to_records(self, node: Object) -> bool:
        """Note the branches at and below an object, and tell whether it has any."""
        has_branch = False
        for key, value in node.items():
            listed = objects_in_list(value)
            is_sampled = any(id(child) in self._sampled for child in listed)
            if not is_sampled and not self._is_of_claims and is_part_of_record(key, node):
                continue
            leading = [child for child in _objects_at(value) if self._leads_to_records(child)]
            if leading or any(map(self._is_record, listed)):
                self.branches[key] = None
                has_branch = True
        return has_branch

    def _children(self, node: Object) -> list[Object]:
        return [child for key in self.branches for child in _objects_at(node.get(key))]

    def _at_and_below(self, node: Object) -> Iterator[Object]:
        yield node
        for child in self._children(node):
            yield from self._at_and_below(child)


def _objects_at(value: Tree) -> list[Object]:
    return objects_in_list(value) or objects_among([value])
