"""What holds for every kind of claim, once its own table has spoken: its children, and its environments."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.judge.doubts import Doubt, held
from proofsite.kinds.claims.gates import gates_of
from proofsite.kinds.claims.lines import other_failure
from proofsite.kinds.claims.records import records_of_former_links
from proofsite.kinds.claims.wording import required_environments
from proofsite.model.claims import BASES
from proofsite.model.environments import Standing, joined_standings, lacking, standing
from proofsite.model.facts import Child, Item
from proofsite.model.lapses import Change, Lapse
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling
from proofsite.model.runs import Run
from proofsite.model.wording import listed

_MOST_LAPSES = 5


def with_parts(claim: Item, ruling: Ruling, environments: Sequence[str]) -> Ruling:
    """Return a claim's ruling with how it stands in each environment. It is no better than its children allow.

    `environments` are all those that the results have.
    """
    if ruling.verdict == "excluded":
        return ruling
    if standings := _standings_of(claim, environments):
        ruling = replace(ruling, standings=standings)
    if claim.children:
        ruling = _with_children(claim, ruling)
    if ruling.verdict == "verified" and required_environments(claim):
        ruling = _with_required_environments(claim, ruling, environments)
    return ruling


def _standings_of(claim: Item, environments: Sequence[str]) -> tuple[Standing, ...]:
    """Join the standings of a claim's parts. A part that lacks proof counts against it wherever it has no result."""
    parts = [(gate.targets.standings, gate.targets.all_passed) for gate in gates_of(claim)]
    parts += [(child.standings, child.verdict == "verified") for child in claim.children]
    if other_failure(claim):
        failed = [each.run.environment for each in records_of_former_links(claim) if each.outcome == "failed"]
        parts.append((tuple(standing(name, "failed") for name in failed if name), False))
    standings = [each for own, _ in parts for each in own]
    names = {each.environment for each in standings}
    if not claim.is_hidden("environments"):
        spellings = {name.casefold(): name for name in environments}
        missing = [spellings.get(name.casefold(), name) for name in lacking(required_environments(claim), names)]
        standings += [standing(name, "unverified", is_missing=True) for name in missing]
    for own, is_proven in parts:
        if not is_proven:
            absent = names.difference(each.environment for each in own)
            standings += [standing(name, "unverified", is_missing=True) for name in absent]
    return joined_standings(frozenset(standings))


def _with_children(claim: Item, ruling: Ruling) -> Ruling:
    worst = claim.children[0]
    if ruling.verdict == "verified" and worst.verdict != "verified":
        reason = f"Its own proof holds, but its child {quoted(worst.id)} is {worst.verdict}."
        ruling = held(ruling, Doubt(reason, f"Verify {quoted(worst.id)}. Its page says what it lacks."))
    if ruling.basis:
        bases = [ruling.basis, *[child.basis for child in claim.children if child.basis]]
        return replace(ruling, basis=max(bases, key=BASES.index))
    if ruling.verdict == "partial" and not ruling.lapses:
        return replace(ruling, lapses=_lapses_of_children(claim))
    return ruling


def _lapses_of_children(claim: Item) -> tuple[Lapse, ...]:
    """Return the lapses of a claim's children, if nothing else holds it back."""
    unproven = [child for child in claim.children if child.verdict != "verified"]
    if not all(child.has_lapsed for child in unproven) or not all(gate.targets.all_passed for gate in gates_of(claim)):
        return ()
    return _as_lapses(claim, unproven)


def _as_lapses(claim: Item, children: Sequence[Child]) -> tuple[Lapse, ...]:
    names = [child.id for child in children]
    if len(names) > _MOST_LAPSES:
        # A change with no name stands for all the rest.
        names = [*names[: _MOST_LAPSES - 1], ""]
    return tuple(Lapse(Run(claim.source), (Change("child", name),)) for name in names)


def _with_required_environments(claim: Item, ruling: Ruling, environments: Sequence[str]) -> Ruling:
    required = required_environments(claim)
    if missing := lacking(required, [each.environment for each in ruling.standings if each.has_pass]):
        return _without_a_pass_in(missing, claim, ruling, environments)
    passed_now = [each.environment for each in ruling.standings if each.has_pass_now]
    if ruling.basis == "run" and lacking(required, passed_now):
        return replace(ruling, basis="record")
    return ruling


def _without_a_pass_in(missing: list[str], claim: Item, ruling: Ruling, environments: Sequence[str]) -> Ruling:
    names = "an environment that it needs" if claim.is_hidden("environments") else listed(missing)
    if not lacking(missing, _lapsed_in(ruling.standings)):
        children = [child for child in claim.children if lacking(missing, _lapsed_in(child.standings)) != missing]
        doubt = Doubt(f"It needs a pass on {names}, and those of its children have lapsed.", "Run their tests there.")
        return replace(held(ruling, doubt), lapses=_as_lapses(claim, children))
    next_step = "Run its tests there."
    if environments and lacking(missing, environments):
        next_step = f"Run its tests there, or correct the name: there are results from {listed(environments)}."
    return held(ruling, Doubt(f"It needs a pass on {names}, and has none there.", next_step))


def _lapsed_in(standings: Sequence[Standing]) -> list[str]:
    return [each.environment for each in standings if each.has_lapse]
